// This file checks the times and estimates that actions are given.
import type { Hours } from '../../core/edit';
import { Refusal } from '../../core/refusal';
import { shorten } from '../../core/words';

const NONE = /^\s*(?:none)?\s*$/i;

/** Parses a time or a range, and gives undefined for `none`. */
export function hoursOrNone(text: string): Hours | undefined {
  if (NONE.test(text)) return undefined;
  const [, time, endTime] = /^(\d\d:\d\d)(?: ?- ?(\d\d:\d\d))?$/.exec(text.trim()) ?? [];
  if (!time)
    throw new Refusal('invalid', `"${shorten(text, 60)}" is not a time. Try 14:00 or 14:00-15:00.`);
  return { time, endTime };
}

/** Parses an estimate, and gives undefined for `none`. */
export function minutesOrNone(text: string): number | undefined {
  if (NONE.test(text)) return undefined;
  if (!(Number(text) > 0))
    throw new Refusal('invalid', `"${shorten(text, 60)}" is not a number of minutes.`);
  return Math.round(Number(text));
}
