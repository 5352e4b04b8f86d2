// These patterns tell a recurrence rule from other words, which needs no library.
import { MONTH } from './dialects/dialect';

const toListPattern = (item: string): string =>
  `(?:${item})(?:(?:,? and |, ?)(?:the )?(?:${item}))*`;
const WEEKDAY =
  'mon(?:day)?|tue(?:sday)?|wed(?:nesday)?|thu(?:rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?';
const NTH = `(?:(?:[1-9]\\d?(?:st|nd|rd|th)|first|second|third)(?: last)?|last)(?: (?:${WEEKDAY}|day))?`;
const INTERVAL = '(?:[1-9]\\d{0,2} )?';

/** This matches a rule of fixed steps, such as "every 2 weeks", and captures the count and the unit. */
export const STEP_RULE = /^every (?:([1-9]\d{0,2}) )?(day|week|month|year)s?$/;

/** This matches a rule for one day of the week, and captures the count of weeks. */
export const WEEKDAY_RULE = new RegExp(
  `^every (?:(?:([1-9]\\d{0,2}) )?weeks? on )?(?:${WEEKDAY})$`,
);

/**
 * This matches a rule that names its days. A rule is checked first, since `rrule` stops at a word
 * that it does not expect and would follow half a rule.
 */
export const CALENDAR_RULE = new RegExp(
  `^every (?:${[
    'weekdays?',
    `${INTERVAL}years? on (?:the ${toListPattern(NTH)}|${toListPattern(WEEKDAY)})`,
    `(?:${INTERVAL}weeks? on )?${toListPattern(WEEKDAY)}`,
    `${INTERVAL}months? on (?:the )?${toListPattern(`${NTH}|[1-9]\\d?|${WEEKDAY}`)}`,
    `${toListPattern(MONTH)}(?: on (?:the )?${toListPattern(`${NTH}|[1-9]\\d?|${WEEKDAY}`)})?`,
  ].join('|')})$`,
);

export const REPEAT_EXAMPLES = '"every 2 weeks" or "every month on the last Friday"';

/** A repeat says how a new task recurs. */
export interface Repeat {
  /** The rule is in lower case, and without "when done". */
  rule: string;
  /** The next instance is counted from the day of finishing, and not from the task's own date. */
  isWhenDone: boolean;
}

const LONGEST_RULE = 200;

export function parseRepeat(text: string): Repeat | undefined {
  if (text.length > LONGEST_RULE) return undefined;
  const words = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const rule = words.replace(/ when done$/, '');
  const isRule = STEP_RULE.test(rule) || CALENDAR_RULE.test(rule);
  return isRule ? { rule, isWhenDone: rule !== words } : undefined;
}
