import { type Timekeeping, buildDayReader } from '../../core/clock';
import { type Day, hasCome, isAhead } from '../../core/day';
import { type Reason, readTagHindrances, isUpcoming } from '../../core/lists';
import type { NewStatus, Task } from '../../core/task';
import { revisionFrom } from '../../disk/digest';
import { withNotes } from '../contract/notes';
import type { DayLists } from '../contract/source';
import { linkToToDo } from './ids';
import { TAG_SEPARATOR, type ToDoRecord } from './records';

const STATUSES: Record<number, NewStatus> = { 0: 'open', 2: 'cancelled', 3: 'done' };
const IN_INBOX = 0;
/** A deferred to-do is in Someday, or is scheduled if it has a start date. */
const DEFERRED = 2;
const THIS_EVENING = 1;

/** A to-do keeps its row beside its task, since the row says which list it is in. */
export interface ToDo {
  row: ToDoRecord;
  task: Task;
  createdOn: Day | undefined;
}

export function toToDos(rows: ToDoRecord[], timekeeping: Timekeeping): ToDo[] {
  const findDay = buildDayReader(timekeeping);
  return rows.map((row) => ({
    row,
    task: toTask(row, findDay),
    createdOn: row.creationDate ? findDay(row.creationDate * 1000) : undefined,
  }));
}

/** Builds Today, Inbox and Logbook as the app shows them, in its order. The rest are Upcoming or Anytime. */
export function buildLists(today: Day, toDos: ToDo[]): DayLists {
  const open = toDos.filter(({ task }) => task.status === 'open');
  const order = todayOrder(today);
  const notToday = open
    .filter(({ row }) => !isInToday(row, today))
    .sort((a, b) => a.row.index - b.row.index);
  const later = notToday
    .filter(({ row }) => row.start !== IN_INBOX)
    .map(({ row, task }) => ({ row, task: { ...task, scheduled: row.startDate } }));
  const comesUp = ({ task }: { task: Task }): boolean => isUpcoming(task, today);
  return {
    hindered: () =>
      open.flatMap(({ row, task }) => {
        const isSomeday = findHold(row, today) === 'someday';
        const hindrances = readTagHindrances(isSomeday ? ['someday', ...task.tags] : task.tags);
        return hindrances.length > 0 ? { task, hindrances } : [];
      }),
    upcoming: later.filter(comesUp).map(({ task }) => ({ task })),
    anytime: later
      .filter((toDo) => !comesUp(toDo))
      .map(({ row, task }) => ({
        source: task.source,
        project: task.project,
        facts: task,
        aliases: [task.id],
        hold: findHold(row, today),
        candidate: () => ({ task }),
      })),
    today: open
      .filter(({ row }) => isInToday(row, today))
      .sort((a, b) => order(a.row, b.row))
      .map(({ task }) => ({ task, planned: true })),
    inbox: notToday
      .filter(({ row }) => row.start === IN_INBOX)
      .map(({ row, task, createdOn }) => ({
        task,
        body: row.notes ?? '',
        waitingSince: createdOn,
      })),
    finishedEarlier: toDos
      .filter(({ task }) => (task.doneOn ?? today) < today)
      .map(({ task }) => task.id),
    logbook: toDos
      .filter(({ task }) => task.doneOn === today)
      .sort((a, b) => b.row.stopDate - a.row.stopDate)
      .map(({ task }) => ({ task })),
  };
}

function findHold(row: ToDoRecord, today: Day): Reason | undefined {
  if (isAhead(row.startDate, today) || isAhead(row.projectStartDate, today)) return 'not-started';
  // A to-do whose start date has come is still marked as deferred until the app next tidies Today.
  const isInSomedayProject = row.projectStart === DEFERRED && !row.projectStartDate;
  if (!row.startDate && (row.start === DEFERRED || isInSomedayProject)) return 'someday';
  return STATUSES[row.projectStatus] === 'open' ? undefined : 'inactive-project';
}

export const readStatus = (row: ToDoRecord): NewStatus => STATUSES[row.status] ?? 'open';

export const toTask = (row: ToDoRecord, findDay: (instant: number) => Day): Task =>
  withNotes(
    {
      id: row.uuid,
      revision: revisionFrom([
        row.title,
        row.status,
        row.start,
        row.startDate,
        row.deadline,
        row.project,
        row.tags,
      ]),
      source: 'things',
      kind: 'to-do',
      title: row.title?.trim() || 'Untitled to-do',
      status: readStatus(row),
      tags: row.tags?.split(TAG_SEPARATOR) ?? [],
      url: linkToToDo(row.uuid),
      project: row.project ?? undefined,
      due: row.deadline,
      doneOn: readStatus(row) === 'open' ? undefined : findDay(row.stopDate * 1000),
    },
    row.notes,
  );

/** A deadline brings a to-do into Today, until the user dismisses it from there. */
function isInToday(row: ToDoRecord, today: Day): boolean {
  const { start, startDate, deadline, deadlineSuppressionDate } = row;
  if (startDate) return start !== IN_INBOX && startDate <= today;
  return hasCome(deadline, today) && !hasCome(deadline, deadlineSuppressionDate ?? '');
}

function todayOrder(today: Day): (a: ToDoRecord, b: ToDoRecord) => number {
  const evening = (row: ToDoRecord): number =>
    Number(row.startBucket === THIS_EVENING && row.startDate === today);
  const arrival = (row: ToDoRecord): number =>
    Date.parse(row.todayIndexReferenceDate ?? row.startDate ?? row.deadline ?? today);
  return (a, b) =>
    evening(a) - evening(b) || arrival(b) - arrival(a) || a.todayIndex - b.todayIndex;
}
