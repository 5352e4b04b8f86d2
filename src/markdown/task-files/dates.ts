// This file reads and sets the dates in a task file's front matter.
import { buildInstantFinder, localTimeIn } from '../../core/clock';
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
  parseDayValue(readLocalText(file, key));

/** This captures a date with its time, any seconds, and any offset. */
const TIMED_DATE =
  /^(\d{4}-\d\d-\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d(?:\.\d+)?)?(Z|[+-](?:[01]\d|2[0-3]):?[0-5]\d)?$/;

const toMinuteText = (time: number): string => new Date(time).toISOString().slice(0, 16);
const parseInstant = (dateAndTime: string, offset: string): number =>
  Date.parse(dateAndTime.replace(' ', 'T') + offset);

/** Reads a date as the user's clock shows it. Only a time with `Z` or an offset is shifted. */
function readLocalText(file: TaskFile, key: string | undefined): string {
  const text = readText(file, key) ?? '';
  const { times } = file.format;
  const [, written = '', , offset] = TIMED_DATE.exec(text) ?? [];
  return times && offset && dayIn(written)
    ? toMinuteText(localTimeIn(times.timeZone)(parseInstant(written, offset)))
    : text;
}

/** Gives the file with no date shifted by a zone. A rule and its lists of instances go by the dates as they are written. */
export const withDatesAsWritten = (file: TaskFile): TaskFile => ({
  ...file,
  format: { ...file.format, times: undefined },
});

/** Reads the time of a date as `HH:mm` on the user's clock, if it has one. */
export const readTime = (file: TaskFile, key: string | undefined): string | undefined =>
  file.format.times && TIMED_DATE.exec(readLocalText(file, key))?.[1]?.slice(11);

/** Writes a time on the user's clock in the form of a model: with its separator, seconds and offset. */
export function spellTimedDate(file: TaskFile, day: Day, time: string, model = ''): string {
  const [, written = '', seconds = '', offset = ''] = TIMED_DATE.exec(model) ?? [];
  let moment = `${day}T${time}`;
  if (offset) {
    const instant = buildInstantFinder(file.format.times?.timeZone)(parseInstant(moment, 'Z'));
    moment = toMinuteText(instant - parseInstant('1970-01-01T00:00', offset));
  }
  return moment.replace('T', written[10] ?? 'T') + seconds + offset;
}

/** Sets or clears a date. A time of day, and Dendron's dots, stay as they were. */
export function setDay(
  file: TaskFile,
  key: string | undefined,
  day: Day | undefined,
): FrontMatterChanges {
  const old = readText(file, key) ?? '';
  if (key === undefined || (!day && !old)) return {};
  const localTime = readTime(file, key);
  if (day && localTime) return { [key]: spellTimedDate(file, day, localTime, old) };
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
