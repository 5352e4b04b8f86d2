import { isAhead, isDay, type Day } from '../../core/day';
import { PRIORITIES, isFinished, type Fields, type Status } from '../../core/task';
import { shorten } from '../../core/words';
import { isDateField, type Field, type FieldName } from './dialects/dialect';
import { findField, isCardDate, readFields } from './fields';

/** Facts are all that a task's text says, whatever its style and dialect: its public fields, and these. */
export interface Facts extends Fields {
  created: Day | undefined;
  /** The shared id is the task's 🆔, which other lines can share or depend on. */
  sharedId: string | undefined;
  dependsOn: string[] | undefined;
  /** A flaw is a sentence about a field that could not be understood. */
  flaw: string | undefined;
}

export const LONGEST_LINE = 20_000;

/** Reads the text that follows a task's checkbox or keyword. */
export function readFacts(text: string, status: Status): Facts {
  const isTooLong = text.length > LONGEST_LINE;
  const { title, fields } = isTooLong
    ? { title: shorten(text, 200), fields: [] }
    : readFields(text);
  const values: Partial<Record<FieldName, string>> = {};
  let deadline: Field | undefined;
  let flaw = isTooLong
    ? 'This line has over 20,000 characters, so its fields were not read.'
    : undefined;
  for (const field of fields) {
    const { name, value } = field;
    if (value === '') continue;
    // A card's date stands in for a deadline only where there is none.
    if (isCardDate(field) && field !== (deadline ??= findField(fields, 'due'))) continue;
    values[name] = isDateField(name) ? dayIn(value) : value;
    if (values[name] === undefined) flaw = notADate(value);
  }
  const priority = values.priority?.toLowerCase();
  const endedOn = status === 'cancelled' ? (values.cancelled ?? values.done) : values.done;
  return {
    title,
    status,
    due: values.due,
    scheduled: values.scheduled,
    start: values.start,
    created: values.created,
    doneOn: isFinished({ status }) ? endedOn : undefined,
    priority: priority ? PRIORITIES.find((each) => each === priority) : undefined,
    recurrence: values.recurrence,
    sharedId: values.id,
    dependsOn: values.dependsOn === undefined ? undefined : listAwaitedIds(fields),
    flaw,
  };
}

/** Of other fields only the last counts. Every ⛔ does, since a task that lost one would be started too early. */
function listAwaitedIds(fields: Field[]): string[] {
  const ids = fields.flatMap(({ name, value }) => (name === 'dependsOn' ? value.split(',') : []));
  return [...new Set(ids.map((id) => id.trim()).filter(Boolean))];
}

/** Reads the day in `2026-03-10`, `[[Daily/2026-03-10]]` or `2026-03-10T09:00`. */
export function dayIn(value: string): Day | undefined {
  const day =
    value.length === 10 ? value : /^(?:\[\[(?:[^|]*\/)?)?(\d{4}-\d\d-\d\d)(?!\d)/.exec(value)?.[1];
  return day && isDay(day) ? day : undefined;
}

export const notADate = (value: string): string =>
  `"${value}" is not a date. Write a real day as YYYY-MM-DD.`;

/** Returns the date that a recurring task steps from, which also tells its instances apart. */
export const findAnchor = ({ due, scheduled, start }: Facts): Day | undefined =>
  due ?? scheduled ?? start;

/**
 * A scheduled day that is past the deadline was chosen for one instance of a recurring task, and
 * not for the series.
 */
export const isScheduledLate = ({ due, scheduled }: Facts): boolean =>
  due !== undefined && isAhead(scheduled, due);

export const withoutTags = (title: string): string =>
  title.includes('#') ? title.replace(/(?:^|\s)#(?=\d*[^\s\d])[^\s#]+/g, '').trim() : title;

/**
 * Finds a block's card date, with its offsets in the block. The Kanban plugin puts the date at the
 * end of a card, so on a board it may be below the first line.
 */
export function findCardDate(block: string, isOnBoard = false): Field | undefined {
  for (const { 0: line, index } of block.matchAll(/[^\r\n]+/g)) {
    const date = line.length <= LONGEST_LINE && readFields(line).fields.findLast(isCardDate);
    if (date) return { ...date, start: index + date.start, end: index + date.end };
    if (!isOnBoard) break;
  }
  return undefined;
}

/** Braces that hold anything but a day give undefined, since they may be the user's own text. */
export const readCardDay = (date: Field | undefined): Day | undefined => date && dayIn(date.value);
