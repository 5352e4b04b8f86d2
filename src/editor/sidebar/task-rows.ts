import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { type Day, isAhead } from '../../core/day';
import { isolate } from '../../core/direction';
import { findTimeDay } from '../../core/hours';
import { judgeLateness, type Lateness } from '../../core/lateness';
import { REASONS, type Omission } from '../../core/lists';
import { explainMisfit, mainReason, type Suggestion } from '../../core/rank';
import { isOpen, type Task } from '../../core/task';
import {
  dayInWords,
  joinParts,
  momentInWords,
  plainTitle,
  shorten,
  signed,
  timeInWords,
} from '../../core/words';
import { describeSource, sourceTitle } from '../../sources';
import { failureInWords, describeHome, listRemarks } from '../../sources/words';
import { timeWithDay } from '../window/times';
import { beforeTick, group, type Heading, paged, type Row } from './row';

/** An icon comes before the title, so it shows however narrow the sidebar is. */
const LATENESS_MARKS: Record<Lateness, Pick<Row, 'icon' | 'tone'>> = {
  due: { icon: 'calendar', tone: 'warning' },
  overdue: { icon: 'warning', tone: 'error' },
  slipped: { icon: 'history' },
};

export function taskRow(groupId: string, task: Task, clock: Clock): Row {
  const lateness = judgeLateness(beforeTick(task), clock.day);
  const mark = lateness && LATENESS_MARKS[lateness];
  return {
    id: `${groupId}/${task.id}`,
    label: shorten(plainTitle(task.title), 300),
    ...describeWithTime(task, clock.day, clock, listNotes(task, clock)),
    tooltip: () => describe(task, clock),
    icon: describeSource(task.source)?.chooseIcon?.(task) ?? mark?.icon,
    tone: mark?.tone,
    task,
    vault: task.vault,
    opens: { task },
  };
}

/**
 * Gives a row its time and its description. A time leads the title only if it is on the day that the row is
 * listed under. Any other would pass for that day's, so it goes in the description with its own day.
 */
export function describeWithTime(
  task: Task,
  listedDay: Day,
  clock: Clock,
  notes: (string | false | undefined)[],
): Pick<Row, 'time' | 'description'> {
  if (findTimeDay(task, clock.timekeeping) !== listedDay)
    return { time: undefined, description: joinParts([...notes, timeWithDay(task, clock)]) };
  const until = task.endTime && `until ${task.endTime}`;
  return {
    time: timeInWords({ ...task, endTime: undefined }),
    description: joinParts([until, ...notes]),
  };
}

/** Lists what a task's row says, with the days that explain why it is late or not up yet. */
export function listNotes(task: Task, clock: Clock): (string | false | undefined)[] {
  const { day } = clock;
  const { start, scheduled } = task;
  const isOffDay = isAhead(scheduled, day) || judgeLateness(task, day) === 'slipped';
  return [
    isOpen(task) && start && start > day && `starts ${dayInWords(start, day)}`,
    isOpen(task) && scheduled && isOffDay && `planned for ${dayInWords(scheduled, day)}`,
    ...listRemarks(task, clock),
  ];
}

export function suggestionRow(suggestion: Suggestion, clock: Clock): Row {
  const { task, score, reasons, verified } = suggestion;
  // A local task is as fresh as its read, so it has no check to have passed.
  const hasCheck = describeSource(task.source)?.verifies;
  const check = verified
    ? hasCheck && `Verified with a fresh call to ${sourceTitle(task.source)}.`
    : 'Not verified: it may have been dealt with since.';
  return {
    ...taskRow('next', task, clock),
    description: joinParts([
      check && (verified ? 'verified' : 'not verified'),
      explainMisfit(suggestion),
      mainReason(suggestion),
      suggestion.parent && `of ${isolate(shorten(plainTitle(suggestion.parent), 40))}`,
    ]),
    ...(hasCheck && { icon: verified ? 'verified' : 'unverified' }),
    tooltip: () => [
      ...describe(task, clock),
      [...reasons.map(({ points, why }) => `${signed(points)} ${why}`), `= ${score}`].join('\n'),
      check,
    ],
  };
}

/** A fallback is a task from Anytime, which is suggested only because the day has too few. */
export function fallbackRow(suggestion: Suggestion, clock: Clock): Row {
  const notes = [
    explainMisfit(suggestion),
    'from Anytime',
    describeHome(suggestion.task, clock.day),
  ];
  return { ...suggestionRow(suggestion, clock), description: joinParts(notes) };
}

export function omissionRow({ task, reason, because }: Omission, clock: Clock): Row {
  const row = taskRow('left-out', task, clock);
  return {
    ...row,
    description: because ?? describeHome(task, clock.day),
    tooltip: () => [
      ...describe(task, clock),
      `Left out: ${[REASONS[reason], because].filter(Boolean).join(', ')}.`,
    ],
  };
}

export const taskGroup = (heading: Heading, tasks: Task[], clock: Clock): Row[] =>
  group(heading, tasks.length, (limit) => taskTree(heading.id, tasks, clock, limit));

/** Sub-tasks go under their parents, where the parent is in the same list. */
export function taskTree(
  groupId: string,
  tasks: Task[],
  clock: Clock,
  limit: number,
  adjust?: (task: Task) => Partial<Row>,
): Row[] {
  const ids = new Set(tasks.map(({ id }) => id));
  const byParent = groupBy(tasks, ({ parentId = '' }) => (ids.has(parentId) ? parentId : ''));
  const rowsUnder = (parentId: string, most: number): Row[] =>
    paged(`${groupId}/${parentId}`, byParent.get(parentId) ?? [], most, (task) => ({
      ...taskRow(groupId, task, clock),
      ...adjust?.(task),
      ...(byParent.has(task.id) && {
        children: (its: number) => rowsUnder(task.id, its),
        isExpanded: true,
      }),
    }));
  return rowsUnder('', limit);
}

function describe(task: Task, clock: Clock): string[] {
  const on = (label: string, day: string | undefined): string | undefined =>
    day && `${label} ${dayInWords(day, clock.day)}`;
  const facts = [
    // The line's number is left out, since typing above a task would then redraw its row.
    task.path ?? (task.kind === 'issue' ? task.id : (task.project ?? sourceTitle(task.source))),
    task.vault && `In the vault ${task.vault}`,
    on('Carried over from', task.carriedFrom),
    on('Starts', task.start),
    on('Scheduled', task.scheduled),
    on('Due', task.due),
    task.time && `Time: ${timeWithDay(task, clock) ?? task.time}`,
    task.priority && `Priority: ${task.priority}`,
    task.recurrence && `Repeats ${task.recurrence}`,
    task.claimedUntil &&
      `Claimed by ${task.claimedBy ?? ''} until ${momentInWords(task.claimedUntil, clock)}`,
    ...(task.failures ?? []).map((failure) => `Failed ${failureInWords(failure, clock)}`),
    task.unsaved && 'Read from unsaved text',
  ];
  const notes = task.notes?.split('\n').map(isolate).join('\n') ?? [];
  return [
    isolate(shorten(plainTitle(task.title), 1000)),
    notes,
    facts.filter(Boolean).join('\n'),
  ].flat();
}
