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

/** A written estimate is a field or a pair of brackets, which holds an amount such as `30 min`. */
export interface WrittenEstimate {
  whole: string;
  amount: string;
  minutes: number;
}

/** Finds a title's `[estimate:: 30m]`, or else the `(30 min)` or `(2h)` that ends it. */
export function findEstimate(title: string): WrittenEstimate | undefined {
  const field = title.includes('::') ? FIELD.exec(title) : null;
  const [matched = '', amount] = field ?? (title.includes(')') ? AT_END.exec(title) : null) ?? [];
  if (amount === undefined) return undefined;
  const minutes = parseMinutes(amount.replace(/(?<=\d),(?=\d)/, '.'));
  const whole = field ? matched : matched.slice(0, matched.indexOf(')') + 1);
  return minutes === undefined ? undefined : { whole, amount, minutes };
}

export const estimateIn = (title: string): number | undefined => findEstimate(title)?.minutes;
