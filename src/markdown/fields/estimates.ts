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

const FIELD = /[[(] ?estimate::([^[\]()]{1,40})[\])]/i;
/** Only tags and inline fields may follow. The unit is needed, since `(2)` or `(2026)` is no estimate. */
const AT_END =
  /\(~? ?(\d[\d.,]{0,6} ?[hm][a-z\d., ]{0,20})\)(?:\s+(?:#[^\s#]+|[[(]\w{1,40}::[^[\]()]{0,200}[\])])){0,20}$/i;

/** Reads the minutes of a title's `[estimate:: 30m]`, or else of the `(30 min)` or `(2h)` that ends it. */
export function estimateIn(title: string): number | undefined {
  const field = title.includes('::') ? FIELD.exec(title) : null;
  const written = (field ?? (title.includes(')') ? AT_END.exec(title) : null))?.[1];
  return written === undefined ? undefined : parseMinutes(written.replace(/(?<=\d),(?=\d)/, '.'));
}
