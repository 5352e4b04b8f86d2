// This file reads and sets the dates in a task file's front matter.
import { addDays, daysBetween, type Day } from '../../core/day';
import { dayIn } from '../fields/facts';
import type { FrontMatterChanges } from '../text/set-front-matter';
import { listTexts, type TaskFile } from '../fields/task-file-format';

/** Reads a day, also in Dendron's form, `2022.12.30`. */
export const parseDayValue = (value: string): Day | undefined =>
  dayIn(value.replace(/^(\d{4})\.(\d\d)\.(\d\d)/, '$1-$2-$3'));

export const readText = ({ fields }: TaskFile, key: string | undefined): string | undefined =>
  key === undefined ? undefined : listTexts(fields[key])[0];

export const readDay = (file: TaskFile, key: string | undefined): Day | undefined =>
  parseDayValue(readText(file, key) ?? '');

/** Sets or clears a date. A time of day, and Dendron's dots, stay as they were. */
export function setDay(
  file: TaskFile,
  key: string | undefined,
  day: Day | undefined,
): FrontMatterChanges {
  const old = readText(file, key) ?? '';
  if (key === undefined || (!day && !old)) return {};
  const [, glue = '-', time = ''] = /^\d{4}([-.])\d\d[-.]\d\d(.*)/.exec(old) ?? [];
  return { [key]: day && day.replaceAll('-', glue) + time };
}

/**
 * Moves a deadline from one instance of a task to the next, at the same distance. A deadline that
 * is still ahead of the next instance may be that of the whole series, so it moves only with
 * `isAlwaysMoved`.
 */
export function moveDeadline(
  file: TaskFile,
  from: Day | undefined,
  next: Day,
  isAlwaysMoved = false,
): FrontMatterChanges {
  const key = file.format.keys.due;
  const due = readDay(file, key);
  if (!due || (due >= next && !isAlwaysMoved)) return {};
  // An instance that was postponed past its deadline must not leave every later one overdue.
  return setDay(file, key, addDays(next, Math.max(0, daysBetween(from ?? due, due))));
}
