// This file words the parts of a briefing. Everything that somebody else wrote is quoted.
import type { NamedFolder } from '../../app/vaults';
import { HANDOFF_PATH, type Handoff } from '../../changes/own-files';
import { isWhole, problemsInWords, type Briefing, type NamedSource } from '../../core/answers';
import type { Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import type { CalendarEvent } from '../../core/events';
import { findTimeDate } from '../../core/hours';
import { countReasons, toTasks } from '../../core/lists';
import { explainMisfit, mainReason, type Suggestion } from '../../core/rank';
import type { Task } from '../../core/task';
import { isLaterToday } from '../../core/timing';
import { count, countsInWords, eventHoursInWords, timeInWords } from '../../core/words';
import { printId } from '../../sources';
import { quote } from '../clients/data';
import type { InactiveProject, TaskFate } from '../memory/fates';
import type { TaskField } from '../memory/tasks';
import { DUE_WITHIN_DAYS, selectDueSoon, type TurnComparison } from './turns';

export const LONGEST_TITLE = 140;
export const LONGEST_NOTES = 200;

export interface HookFacts {
  /** This is the user's own prose, if the first vault has any. */
  prose: string | undefined;
  vaults: NamedFolder[];
  briefing: Briefing;
  clock: Clock;
  /** These sources did not answer in time. */
  pending: NamedSource[];
  /** Each error says why the user's prose or a hand-off could not be read. */
  readErrors: string[];
  handoffs: Handoff[];
  /** A hook that does not know its conversation has nothing to compare with. */
  comparison: TurnComparison | undefined;
}

/** A line carries the task or project that it shows, so that only what is printed is recorded as seen. */
export interface BriefingLine {
  text: string;
  task?: Task;
  fields?: TaskField[];
  fate?: TaskFate;
  project?: InactiveProject;
}

export interface BriefingSection {
  title: string;
  lines: BriefingLine[];
  /** When there is too little room for all, the sections share it by weight. */
  weight: number;
  /** The section only adds detail to other lines, so it is left out when room is short. */
  isOptional?: true;
  /** Words the line that counts what is not shown, given how many of `lines` had no room. */
  rest?: (cut: number) => string | undefined;
}

/** A part that is a plain text is one line, which is never cut. */
export type BriefingPart = BriefingSection | string;

/** These say how many characters of a task's texts are shown. With no `facts`, its id and title stand alone. */
export interface Lengths {
  title: number;
  notes: number;
  facts?: false;
}

export function listTop(
  { next, fallback, day }: Briefing,
  lengths: Lengths = { title: LONGEST_TITLE, notes: LONGEST_NOTES },
): BriefingSection[] {
  const describe = (each: Suggestion): BriefingLine => {
    const line = describeTask(each.task, day, { ...lengths, parent: each.parent });
    const isRanked = next.includes(each);
    const isBrief = lengths.facts === false;
    const misfit = explainMisfit(each);
    const remarks = [
      line.text + (isRanked && !isBrief ? `: ${mainReason(each)}` : ''),
      misfit && (isBrief ? 'does not fit' : misfit),
      isRanked && !each.verified && 'not verified',
    ];
    return { ...line, text: remarks.filter(Boolean).join(', ') };
  };
  const forNow = next.filter((each) => !isLaterToday(each));
  return [
    { title: 'Next up', lines: forNow.map(describe), weight: 4 },
    { title: 'From Anytime', lines: fallback.map(describe), weight: 2 },
    { title: 'Later today', lines: next.filter(isLaterToday).map(describe), weight: 2 },
  ];
}

/** The events that are over come last, so that they are the first to be cut. */
export function buildEventSection({ briefing: { events }, clock }: HookFacts): BriefingSection {
  const isOver = (event: CalendarEvent): boolean =>
    !event.allDay && Date.parse(event.end) <= clock.now;
  const lines = events
    .toSorted((a, b) => Number(isOver(a)) - Number(isOver(b)))
    .map((event) => {
      const hours = eventHoursInWords(event, clock.day, clock.timekeeping);
      const remark = isOver(event) ? ', over' : !event.allDay && event.transparent ? ', free' : '';
      return {
        text: `${hours} ${quote(event.title, LONGEST_TITLE)}${inVault(event.vault)}${remark}`,
      };
    });
  return { title: `Events (${events.length})`, lines, weight: 3 };
}

export const listProblems = ({ briefing, readErrors }: HookFacts): string[] => [
  ...new Set([...problemsInWords(briefing.sources), ...readErrors]),
];

export const buildProblemSection = (facts: HookFacts): BriefingSection => ({
  title: 'Problems',
  lines: listProblems(facts).map((problem) => ({ text: quote(problem, 400) })),
  weight: 2,
});

export function listDay({ briefing, pending }: HookFacts): BriefingPart[] {
  const { sources, today, inbox, logbook, omitted, tooOld, anytime } = briefing;
  const titles = new Map(
    [...today, ...inbox, ...logbook, ...toTasks(omitted)].map(({ id, title }) => [id, title]),
  );
  const list = (name: string, tasks: Task[], weight: number): BriefingSection => ({
    title: `${name} (${tasks.length})`,
    lines: tasks.map((task) =>
      describeTask(task, briefing.day, { parent: titles.get(task.parentId ?? '') }),
    ),
    weight,
  });
  const leftOut = countsInWords({ ...countReasons(omitted), 'too old to carry over': tooOld });
  const emptyDay = isWhole(sources, pending)
    ? 'Today (0)'
    : 'Today is unknown: it is empty in what could be read.';
  return [
    today.length > 0 ? list('Today', today, 5) : emptyDay,
    list(`Due in the next ${DUE_WITHIN_DAYS} days`, selectDueSoon(briefing), 2),
    list('Inbox', inbox, 1),
    ...(briefing.oldCaptures > 0 ? [`Older captures: ${briefing.oldCaptures}`] : []),
    ...(anytime > 0 ? [`Anytime: ${count(anytime, 'more open task')}`] : []),
    list('Logbook', logbook, 2),
    ...(leftOut ? [`Left out: ${leftOut}`] : []),
  ];
}

export const buildHandoffSection = ({ vault, entries, more }: Handoff): BriefingSection => ({
  title: `Hand-off${inVault(vault)}, newest first`,
  lines: entries.map(({ at, text }) => ({
    text: `written ${quote(at, 40)}: ${quote(text, 1800)}`,
  })),
  weight: 8,
  rest: (cut) => (cut + more > 0 ? `and ${cut + more} more, in ${HANDOFF_PATH}` : undefined),
});

export const inVault = (vault: string | undefined, longest = 60): string =>
  vault === undefined ? '' : ` in ${quote(vault, longest)}`;

/** A block of another day names its date, so that an agent does not take it for one of today's. */
function describeTime(task: Task, today: Day): string {
  const time = timeInWords(task);
  if (!time) return '';
  if (task.isTimeDue) return ` ${time}`;
  const date = findTimeDate(task);
  return ` at ${time}${date && date !== today ? ` on ${date}` : ''}`;
}

export function describeTask(
  task: Task,
  today: Day,
  given: Partial<Lengths> & { parent?: string } = {},
): BriefingLine {
  const { title = LONGEST_TITLE, notes = 0, parent } = given;
  const { status, due, claimedBy, parked } = task;
  const name = `${printId(task.id)} ${quote(task.title, title)}${describeTime(task, today)}`;
  if (given.facts === false) return { text: name, task, fields: ['title', 'time', 'endTime'] };
  const longestName = Math.min(title, 60);
  const facts = [
    `${name}${inVault(task.vault, longestName)}`,
    status === 'cancelled' && 'cancelled',
    status === 'in-progress' && 'in progress',
    parent && `under ${quote(parent, longestName)}`,
    due && `due ${due}`,
    claimedBy && `claimed by ${quote(claimedBy, Math.min(title, 40))}`,
    parked && 'parked',
    task.notes && (notes > 0 ? `with the notes ${quote(task.notes, notes)}` : 'has notes'),
  ];
  const fields: TaskField[] = ['status', 'title', 'time', 'endTime', 'due'];
  // Notes that were cut may have changed beyond the cut.
  if (notes > 0 && !task.notesTruncated && (task.notes ?? '').length <= notes) fields.push('notes');
  return { text: facts.filter(Boolean).join(', '), task, fields };
}
