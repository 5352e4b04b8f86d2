import type { Day } from '../../core/day';
import type { DayTask, Hindrance } from '../../core/lists';
import type { Status, Task } from '../../core/task';
import { isDateField, type Field } from '../../markdown/fields/dialects/dialect';
import type { Entry } from '../../markdown/tasks/entry';
import { dayIn, LONGEST_LINE } from '../../markdown/fields/facts';
import { readFields, withoutBlockId } from '../../markdown/fields/fields';
import { dayInFilename } from '../../markdown/dates/filename-dates';
import { withoutCheckbox } from '../../markdown/styles/checkbox';
import { CORE_STATUSES, type NamedStatus, type QuerySettings } from './settings';

/** This stands for a date that is written in the right shape and does not exist, such as 30 February. */
export const INVALID_DAY = 'invalid';

export type DateName = 'due' | 'scheduled' | 'start' | 'created' | 'done' | 'cancelled';

/** A standing is what only the whole read knows about a task. The filter's `is:` asks for these. */
export interface Standing {
  list?: DayTask['list'];
  /** A task can be in Upcoming and in another list at once. */
  isUpcoming?: boolean;
  /** A task has no `vault` while only one is open, so that vault's name is here. */
  loneVault?: string | undefined;
  hindrances?: readonly Hindrance[] | undefined;
}

/** A record is a task, with what the filter and the query language need beyond its public fields. */
export interface TaskRecord extends Record<DateName, Day | undefined> {
  task: Task;
  standing: Standing;
  /** This is false for what the Tasks plugin does not see: a capture, or a task of another source. */
  isQueried: boolean;
  /** The description is the task's text as written, without its fields and the global filter. */
  description: string;
  /** The hashtags are the task's tags as the Tasks plugin reads them, with their `#`. */
  hashtags: readonly string[];
  /** The Tasks plugin gives the task's checkbox this status. */
  status: NamedStatus;
  heading: string;
  sharedId: string;
  dependsOn: readonly string[];
  isSubItem: boolean;
}

const NONE: readonly string[] = [];
const UNKNOWN_STATUS: NamedStatus = { name: 'Unknown', type: 'TODO' };
const WITHOUT_SYMBOL: Record<Status, NamedStatus> = {
  open: CORE_STATUSES[' '],
  'in-progress': CORE_STATUSES['/'],
  done: CORE_STATUSES.x,
  cancelled: CORE_STATUSES['-'],
  moved: UNKNOWN_STATUS,
};

/** Makes the record of a task that is not a line of a note. */
export const makeTaskRecord = (task: Task): TaskRecord => ({
  task,
  standing: {},
  isQueried: false,
  description: task.title,
  hashtags: NONE,
  status: WITHOUT_SYMBOL[task.status],
  heading: '',
  sharedId: '',
  dependsOn: NONE,
  isSubItem: false,
  due: task.due,
  scheduled: task.scheduled,
  start: task.start,
  created: undefined,
  done: task.status === 'done' ? task.doneOn : undefined,
  cancelled: task.status === 'cancelled' ? task.doneOn : undefined,
});

const SYMBOL = /^\[([^[\]])\ufe0f?\]/u;
const HASHTAG = /(?<=^|\s)#[^\s!@#$%^&*(),.?":{}|<>]+/g;
/**
 * A line that matches must be read again: its title has lost comments or escapes, or its entry a
 * date that a query can ask for.
 */
const BEYOND_ENTRY = /%%|<!--|\\|❌|cancelled::/;
const DONE_DATE = /✅|completion::/;

export function makeEntryRecord(entry: Entry, task: Task, settings: QuerySettings): TaskRecord {
  const { block } = entry;
  const { globalFilter, filenameDates } = settings;
  const record = makeTaskRecord(task);
  record.isQueried =
    entry.kind === 'task' || (entry.kind === 'check' && block.includes(globalFilter));
  record.heading = entry.place.heading;
  record.sharedId = entry.sharedId ?? '';
  record.dependsOn = entry.dependsOn ?? NONE;
  record.isSubItem = entry.isSubItem;
  record.created = entry.created;
  record.done = entry.status === 'done' ? entry.doneOn : undefined;
  record.cancelled = undefined;
  if (entry.isScheduledByReminder) record.scheduled = undefined;

  const symbol = block.startsWith('[ ]') ? ' ' : SYMBOL.exec(block)?.[1];
  if (symbol) {
    record.status = settings.statuses[symbol] ?? UNKNOWN_STATUS;
    // Nearly every entry holds all that its line says, and reading each line again would double a
    // query's cost.
    if (
      entry.flaw ||
      entry.nameWithTimes ||
      BEYOND_ENTRY.test(block) ||
      (entry.status !== 'done' && DONE_DATE.test(block))
    )
      readLine(record, block);
  }

  const { description } = record;
  const hashtags = description.includes('#') ? description.match(HASHTAG) : null;
  if (hashtags)
    record.hashtags = globalFilter ? hashtags.filter((tag) => tag !== globalFilter) : hashtags;
  if (globalFilter) record.description = description.replace(globalFilter, '').trim();
  if (filenameDates && entry.kind !== 'file' && !(record.due ?? record.scheduled ?? record.start))
    record.scheduled = dayInFilename(task.path ?? '', filenameDates);
  return record;
}

function readLine(record: TaskRecord, block: string): void {
  const [line = ''] = withoutCheckbox(block).split(/[\r\n]/, 1);
  if (line.length > LONGEST_LINE) return;
  const text = withoutBlockId(line);
  const words: string[] = [];
  let copied = 0;
  for (const field of readFields(text).fields) {
    if (isDateField(field.name)) {
      const day = readFieldDay(field);
      if (day === undefined) continue;
      record[field.name as DateName] = day;
    }
    words.push(text.slice(copied, field.start).trim());
    copied = field.end;
  }
  record.description = [...words, text.slice(copied).trim()].filter(Boolean).join(' ');
}

const readFieldDay = ({ value }: Field): Day | undefined =>
  dayIn(value) ?? (/^\d{4}-\d\d-\d\d$/.test(value) ? INVALID_DAY : undefined);
