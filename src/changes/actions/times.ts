// This file checks the times and estimates that actions are given.
import { countLength, type Hours } from '../../core/hours';
import { Refusal } from '../../core/refusal';
import { shorten } from '../../core/words';
import { hasDash, parseHours } from '../../markdown/dates/spell-times';
import { parseMinutes } from '../../markdown/fields/estimates';

const NONE = /^(?:none)?$/i;
const MOST_MINUTES = 9999;
/** A longer range past midnight, such as `15:00-14:00`, is taken for a slip. */
const LONGEST_NIGHT_MINUTES = 18 * 60;
/** A fraction with no unit, such as `1.5`, is more likely meant as hours than as minutes. */
const BARE_FRACTION = /^\s*\d+\.\d*[1-9]\d?\s*$/;

/** Parses a time or a range, and gives undefined for `none`. */
export function parseHoursOrNone(text: string): Hours | undefined {
  if (NONE.test(text.trim())) return undefined;
  const hours = parseHours(text.trim());
  if (hours && hours.time !== '24:00' && !endsTooEarly(hours, text)) return hours;
  const fault =
    hours && hours.time !== '24:00'
      ? 'does not end after it begins'
      : 'is not a time that a task can begin at';
  throw new Refusal('invalid', `"${shorten(text, 60)}" ${fault}. Try 14:00, 3pm or 14:00-15:30.`);
}

const endsTooEarly = ({ time, endTime }: Hours, text: string): boolean =>
  endTime
    ? endTime < time && countLength({ time, endTime }) > LONGEST_NIGHT_MINUTES
    : hasDash(text);

/** Parses an estimate, and gives undefined for `none`. */
export function parseMinutesOrNone(text: string): number | undefined {
  if (NONE.test(text.trim())) return undefined;
  const minutes = parseMinutes(text);
  if (minutes && minutes <= MOST_MINUTES && !BARE_FRACTION.test(text)) return minutes;
  throw new Refusal(
    'invalid',
    `"${shorten(text, 60)}" is not an estimate of 1 to ${MOST_MINUTES} whole minutes. Try 30, 1.5h or "none".`,
  );
}
