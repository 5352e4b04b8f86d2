import { HANDOFF_PATH, type Handoff } from '../changes/own-files';
import {
  type Briefing,
  type Change,
  type Claim,
  type Selection,
  type SourceStatus,
  emptyDayInWords,
  isWhole,
} from '../core/answers';
import type { Clock } from '../core/clock';
import { isolate } from '../core/direction';
import { hasBlock } from '../core/hours';
import { REASONS } from '../core/lists';
import { type Suggestion, explainMisfit, mainReason } from '../core/rank';
import { isOpen, type Task } from '../core/task';
import { isLaterToday } from '../core/timing';
import { count, countsInWords, dayInFull, dayInWords, momentInWords, signed } from '../core/words';
import { printId } from '../sources';
import {
  findOutage,
  freshnessInWords,
  withoutOutage,
  describeHome,
  listRemarks,
} from '../sources/words';
import { printEventLines } from './print-events';
import {
  block,
  inVault,
  printTimedTitle,
  printTitle,
  sanitize,
  styled,
  widest,
  withoutControls,
} from './style';

export const BOXES = {
  open: '[ ]',
  'in-progress': '[/]',
  done: '[x]',
  cancelled: '[-]',
  moved: '[>]',
};

/** Prints each task's id, title and remarks, with the titles aligned. */
export function taskLines<T extends { task: Task }>(
  items: T[],
  listItemRemarks: (item: T) => string[],
): string[] {
  const width = widest(items.map(({ task }) => printId(task.id)));
  return items.map((item) => {
    const { id, vault } = item.task;
    const remarks = [vault ?? [], listItemRemarks(item).filter((each) => each !== id)].flat();
    return `${styled('dim', printId(id).padEnd(width))}  ${printTimedTitle(item.task)}  ${styled('dim', remarks.join(' · '))}`;
  });
}

/** A time is printed without its day, so a block that was missed says when it was. */
export function listTimedRemarks(task: Task, clock: Clock): string[] {
  const { scheduled } = task;
  const isMissed = hasBlock(task) && isOpen(task) && scheduled && scheduled < clock.day;
  const missed = isMissed ? [`planned for ${dayInWords(scheduled, clock.day)}`] : [];
  return [...missed, ...listRemarks(task, clock)];
}

/** Prints tasks with their usual remarks, after any that `lead` gives. */
export const printTaskLines = (
  tasks: Task[],
  clock: Clock,
  lead?: (task: Task) => string | false | undefined,
): string[] =>
  taskLines(
    tasks.map((task) => ({ task })),
    ({ task }) => [lead?.(task) || [], listTimedRemarks(task, clock)].flat(),
  );

export const printNotes = ({ notes }: Task): string[] =>
  notes?.split('\n').map(withoutControls) ?? [];

export const taskBlock = (title: string, ...list: Parameters<typeof printTaskLines>): string[] =>
  block(`${title} (${list[0].length})`, printTaskLines(...list));

/** Prints a list that is only counted, with the filter that shows it. */
const printCount = (title: string, total: number, filter: string): string[] =>
  total > 0
    ? ['', `${styled('bold', `${title} (${total})`)}  ${styled('dim', `freshlist find ${filter}`)}`]
    : [];

export function printLeftOut(counts: Record<string, number>): string[] {
  const leftOut = countsInWords(counts);
  return leftOut ? ['', styled('dim', `Left out: ${leftOut}`)] : [];
}

export const suggestionLines = (suggestions: Suggestion[]): string[] =>
  taskLines(suggestions, (each) => [
    ...(each.parent ? [`of ${printTitle(each.parent)}`] : []),
    mainReason(each),
    ...[explainMisfit(each) ?? []].flat(),
    ...(each.verified ? [] : ['not verified']),
  ]);

function fallbackBlock(fallback: Suggestion[]): string[] {
  const lists = fallback.map(({ reasons }) =>
    reasons[0]?.code === 'upcoming' ? 'Upcoming' : 'Anytime',
  );
  return block(`From ${[...new Set(lists)].join(' and ')}`, suggestionLines(fallback));
}

/** The fallback can be done now, so the blocks that are later today are printed below it. */
const selectAfterFallback = (top: Suggestion[], fallback: Suggestion[]): Suggestion[] =>
  fallback.length > 0 ? top.filter(isLaterToday) : [];

export function freshness(sources: SourceStatus[], clock: Clock): string[] {
  const outage = findOutage(sources);
  const parts = sources
    .map(withoutOutage)
    .map((source) => styled(isWhole([source]) ? 'dim' : 'yellow', freshnessInWords(source, clock)));
  return ['', [...parts, ...(outage ? [styled('yellow', outage.summary)] : [])].join(' · ')];
}

export function printBriefing(briefing: Briefing, clock: Clock): string[] {
  const { day, dailyNote, next, today, inbox, upcoming, logbook, omitted, tooOld, sources } =
    briefing;
  const { events, fallback } = briefing;
  const later = selectAfterFallback(next, fallback);
  const list = (title: string, tasks: Task[]): string[] => taskBlock(title, tasks, clock);
  // A week's notes can hold hundreds of icon bullets, so they are only counted.
  const markers = omitted.filter(({ reason }) => reason === 'marker').length;
  const notes = (briefing.dailyNotes ?? [dailyNote]).map(({ vault, path, exists }) =>
    inVault(vault, path + (exists || !path ? '' : ', not created yet')),
  );
  return [
    `${styled('bold', dayInFull(day))}  ${styled('dim', notes.join(' · '))}`,
    ...block('Next up', suggestionLines(next.filter((each) => !later.includes(each)))),
    ...fallbackBlock(fallback),
    ...block('Later today', suggestionLines(later)),
    ...block(`Events (${events.length})`, printEventLines(events, day, clock)),
    ...list('Today', today),
    ...(today.length > 0 ? [] : ['', `${emptyDayInWords(briefing, isWhole(sources))}.`]),
    ...list('Inbox', inbox),
    ...printCount('Older captures', briefing.oldCaptures, 'is:old-capture'),
    // Each line says when its task comes up, which a deadline alone does not.
    ...taskBlock(
      'Upcoming',
      upcoming,
      clock,
      ({ scheduled, comesUpOn = scheduled }) =>
        comesUpOn && comesUpOn > day && `planned for ${dayInWords(comesUpOn, day)}`,
    ),
    ...printCount('Anytime', briefing.anytime, 'is:anytime'),
    ...list('Logbook', logbook),
    ...block('Left out', [
      ...taskLines(
        omitted.filter(({ task }) => !task.marker),
        ({ task, reason, because }) =>
          [REASONS[reason], because ?? describeHome(task, clock.day) ?? []].flat(),
      ),
      ...(markers > 0
        ? [styled('dim', `${count(markers, 'bullet')} with an icon for a box, such as [i]`)]
        : []),
      ...(tooOld > 0
        ? [styled('dim', `${count(tooOld, 'open task')} in daily notes too old to carry over`)]
        : []),
    ]),
    ...freshness(sources, clock),
  ];
}

export function printSelection(selection: Selection, clock: Clock): string[] {
  const { fallback, claim, retryAfter, hint, omitted, tooOld, sources } = selection;
  const later = claim ? [] : selectAfterFallback(selection.suggestions, fallback);
  const suggestions = selection.suggestions.filter((each) => !later.includes(each));
  const titles = taskLines(suggestions, ({ task, verified }) => [
    ...listTimedRemarks(task, clock),
    ...(verified ? [] : ['not verified']),
  ]);
  const sums = suggestions.map(({ score, reasons }) =>
    [score.toFixed(2), reasons.map(({ points, why }) => `${signed(points)} ${why}`).join(', ')]
      .filter(Boolean)
      .join(' = '),
  );
  const notes = suggestions.map(({ task }) =>
    printNotes(task).map((line) => `  > ${line}`.trimEnd()),
  );
  const nothing =
    claim === null
      ? `Nothing is free to claim.${retryAfter ? ` Ask again in ${count(retryAfter, 'second')}.` : ''}`
      : `${fallback.length > 0 ? 'Today and the Inbox have nothing' : 'Nothing'} to suggest${later.length > 0 ? ' for now' : ''}.`;
  return [
    ...(claim ? [styled('green', `Claimed ${claimInWords(claim, clock)}`), ''] : []),
    ...titles.flatMap((title, index) => [
      title.trimEnd(),
      `  ${styled('dim', sums[index] ?? '')}`,
      ...(notes[index] ?? []),
    ]),
    ...(suggestions.length > 0 ? [] : [nothing]),
    ...(hint ? [hint] : []),
    ...fallbackBlock(fallback),
    ...block('Later today', suggestionLines(later)),
    ...printLeftOut({ ...omitted, 'too old to carry over': tooOld }),
    ...freshness(sources, clock),
  ];
}

export const printTasks = (
  { tasks, sources }: { tasks: Task[]; sources: SourceStatus[] },
  clock: Clock,
): string[] => [
  ...tasks.map(
    ({ id, vault, status, path = '', line = 0, ...task }) =>
      `${styled('dim', printId(id))}  ${BOXES[status]} ${printTimedTitle(task)}  ${styled('dim', inVault(vault, `${path}:${line}`))}`,
  ),
  ...(tasks.length === 0 ? ['No tasks were found.'] : []),
  ...freshness(sources, clock),
];

export function printChange({ message, tasks = [], notices }: Change): string[] {
  const named = tasks.map(
    (task) =>
      `${isolate(sanitize(message))}: ${printTimedTitle(task)}  ${styled('dim', printId(task.id))}`,
  );
  return [
    ...(named.length > 0 ? named : [`${sanitize(message)}.`]),
    ...notices.map((notice) => styled('yellow', notice)),
  ];
}

export function printHandoff({ entries, more }: Handoff): string[] {
  if (entries.length === 0) return ['There is no hand-off yet.'];
  return [
    ...entries.flatMap(({ at, text }) => block(at, text.split('\n').map(withoutControls))).slice(1),
    ...(more > 0 ? ['', styled('dim', `And ${more} more, in ${HANDOFF_PATH}.`)] : []),
  ];
}

export const claimInWords = ({ id, vault, owner, expiresAt }: Claim, clock: Clock): string =>
  `${printId(id)}${vault === undefined ? '' : ` in ${vault}`} for ${owner}, until ${momentInWords(expiresAt, clock)}`;
