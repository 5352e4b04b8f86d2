// This file checks the times and estimates that actions are given.
import type { Hours } from '../../core/edit';
import { Refusal } from '../../core/refusal';
import { shorten } from '../../core/words';
import { parseHours } from '../../markdown/dates/spell-times';
import { parseMinutes } from '../../markdown/fields/estimates';

const NONE = /^\s*(?:none)?\s*$/i;
const MOST_MINUTES = 9999;

/** Parses a time or a range, and gives undefined for `none`. */
export function hoursOrNone(text: string): Hours | undefined {
  if (NONE.test(text)) return undefined;
  const hours = parseHours(text.trim());
  if (hours && hours.time !== '24:00') return hours;
  throw new Refusal(
    'invalid',
    `"${shorten(text, 60)}" is not a time that a task can begin at. Try 14:00, 3pm or 14:00-15:30.`,
  );
}

/** Parses an estimate, and gives undefined for `none`. */
export function minutesOrNone(text: string): number | undefined {
  if (NONE.test(text)) return undefined;
  const minutes = parseMinutes(text);
  if (minutes && minutes <= MOST_MINUTES) return minutes;
  throw new Refusal(
    'invalid',
    `"${shorten(text, 60)}" is not an estimate of 1 to ${MOST_MINUTES} minutes. Try 30, 2h or "none".`,
  );
}
