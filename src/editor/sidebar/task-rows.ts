import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { isolate } from '../../core/direction';
import { REASONS } from '../../core/lists';
import type { Omission } from '../../core/pool';
import { mainReason, type Suggestion } from '../../core/rank';
import type { Task } from '../../core/task';
import { dayInWords, momentInWords, plainTitle, shorten, signed } from '../../core/words';
import { describeSource, sourceTitle } from '../../sources';
import { failureInWords, homeOf, taskNotes } from '../../sources/words';
import { paged, type Row } from './row';

const checkOf = ({ task, verified }: Suggestion): Record<'label' | 'icon' | 'meaning', string> =>
  verified
    ? {
        label: 'verified',
        icon: 'verified',
        meaning: `Verified with a fresh call to ${sourceTitle(task.source)}.`,
      }
    : {
        label: 'not verified',
        icon: 'unverified',
        meaning: 'Not verified: it may have been dealt with since.',
      };

export function taskRow(group: string, task: Task, clock: Clock): Row {
  return {
    id: `${group}/${task.id}`,
    label: shorten(plainTitle(task.title), 300),
    description: taskNotes(task, clock).join(' · '),
    tooltip: () => describe(task, clock),
    icon: describeSource(task.source)?.iconOf?.(task),
    task,
    opens: { task },
  };
}

export function suggestionRow(suggestion: Suggestion, clock: Clock): Row {
  const { task, score, reasons, verified } = suggestion;
  // A local task is as fresh as its read, so it has no check to have passed.
  const hasCheck = describeSource(task.source)?.verifies;
  const check = hasCheck || !verified ? checkOf(suggestion) : undefined;
  return {
    ...taskRow('next', task, clock),
    description: [
      check?.label,
      suggestion.parent && `of ${isolate(shorten(plainTitle(suggestion.parent), 40))}`,
      mainReason(suggestion),
    ]
      .filter(Boolean)
      .join(' · '),
    ...(hasCheck && { icon: check?.icon }),
    tooltip: () => [
      ...describe(task, clock),
      [...reasons.map(({ points, why }) => `${signed(points)} ${why}`), `= ${score}`].join('\n'),
      check?.meaning ?? '',
    ],
  };
}

/** A task from Anytime, which is suggested only because the day has too few. */
export function fallbackRow(suggestion: Suggestion, clock: Clock): Row {
  const notes = ['from Anytime', homeOf(suggestion.task, clock.day)];
  return { ...suggestionRow(suggestion, clock), description: notes.filter(Boolean).join(' · ') };
}

export function omissionRow({ task, reason, because }: Omission, clock: Clock): Row {
  const row = taskRow('left-out', task, clock);
  return {
    ...row,
    description: because ?? homeOf(task, clock.day),
    tooltip: () => [
      ...describe(task, clock),
      `Left out: ${[REASONS[reason], because].filter(Boolean).join(', ')}.`,
    ],
  };
}

/** Sub-tasks go under their parents, where the parent is in the same list. */
export function taskTree(group: string, tasks: Task[], clock: Clock, limit: number): Row[] {
  const ids = new Set(tasks.map(({ id }) => id));
  const childrenOf = groupBy(tasks, ({ parentId = '' }) => (ids.has(parentId) ? parentId : ''));
  const rowsUnder = (parentId: string, most: number): Row[] =>
    paged(`${group}/${parentId}`, childrenOf.get(parentId) ?? [], most, (task) => ({
      ...taskRow(group, task, clock),
      ...(childrenOf.has(task.id) && {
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
    // No line number: typing above a task would then redraw its row.
    task.path ?? (task.kind === 'issue' ? task.id : (task.project ?? sourceTitle(task.source))),
    on('Carried over from', task.carriedFrom),
    on('Starts', task.start),
    on('Scheduled', task.scheduled),
    on('Due', task.due),
    task.priority && `Priority: ${task.priority}`,
    task.recurrence && `Repeats ${task.recurrence}`,
    task.claimedUntil &&
      `Claimed by ${task.claimedBy ?? ''} until ${momentInWords(task.claimedUntil, clock)}`,
    ...(task.failures ?? []).map((failure) => `Failed ${failureInWords(failure, clock)}`),
    task.unsaved && 'Read from unsaved text',
  ];
  return [isolate(shorten(plainTitle(task.title), 1000)), facts.filter(Boolean).join('\n')];
}
