const AMOUNT = String.raw`(\d{1,5}(?:\.\d{1,2})?)`;
const DURATION = new RegExp(
  `^(?:${AMOUNT} ?h(?:(?:ou)?rs?)?,? ?)?(?:${AMOUNT} ?(?:m(?:in(?:ute)?s?)?)?)?$`,
  'i',
);

/** Reads the minutes in `30`, `30m`, `1h30m` or `1.5 hours`. */
export function parseMinutes(text: string): number | undefined {
  const [whole, hours = 0, minutes = 0] = DURATION.exec(text.trim()) ?? [];
  return whole ? Math.round(Number(hours) * 60 + Number(minutes)) : undefined;
}

/** Reads the minutes of a title's `[estimate:: 30m]`. */
export function estimateIn(title: string): number | undefined {
  const written = title.includes('::')
    ? /[[(] ?estimate::([^[\]()]{1,40})[\])]/i.exec(title)?.[1]
    : undefined;
  return written === undefined ? undefined : parseMinutes(written);
}
