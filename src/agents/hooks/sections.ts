// This file words the parts of a briefing. Everything that somebody else wrote is quoted.
import type { NamedFolder } from '../../app/vaults';
import { HANDOFF_PATH, type Handoff } from '../../changes/own-files';
import { isWhole, problemsInWords, type Briefing, type NamedSource } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { countReasons, toTasks } from '../../core/lists';
import { mainReason } from '../../core/rank';
import type { Task } from '../../core/task';
import { count, countsInWords } from '../../core/words';
import { printId } from '../../sources';
import type { AddressedNote } from '../memory/addresses';
import type { InactiveProject, TaskFate } from '../memory/fates';
import type { TaskField } from '../memory/tasks';
import { DUE_WITHIN_DAYS, selectDueSoon, type Comparison, type News } from './turns';
import { quote } from '../clients/data';

const LONGEST_TITLE = 140;
const LONGEST_NOTES = 200;
/** This many changed notes are shown with new lines, and each with this many. */
const MOST_QUOTED_NOTES = 10;
const MOST_NEW_LINES = 20;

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
  comparison: Comparison | undefined;
}

/** A line says what it shows, so that only what is printed counts as seen. */
export interface Line {
  text: string;
  task?: Task;
  fields?: TaskField[];
  fate?: TaskFate;
  project?: InactiveProject;
}

export interface Section {
  title: string;
  lines: Line[];
  /** When there is too little room for all, the sections share it by weight. */
  weight: number;
  /** Words the line that counts what is not shown, given how many of `lines` had no room. */
  rest?: (cut: number) => string | undefined;
}

export type Part = Section | string;

const NEWS_WORDS = {
  done: 'finished',
  cancelled: 'cancelled',
  added: 'added',
  changed: 'changed',
  suggested: 'now suggested',
  gone: 'deleted, moved or reworded',
};

/** Returns no section if there is no news. */
export function listNews(news: News, title: string): Section[] {
  const lead = (words: string, line: Line): Line => ({ ...line, text: `${words}: ${line.text}` });
  const describeFate = (fate: TaskFate): Line[] => {
    const { id, now, task } = fate;
    if (!now) return [];
    const notes = now === 'changed' ? LONGEST_NOTES : 0;
    const line = task ? describeTask(task, { notes }) : { text: printId(id) };
    const former = task && task.id !== id ? `, which was ${printId(id)}` : '';
    return [lead(NEWS_WORDS[now], { ...line, text: line.text + former, fate })];
  };
  const lines: Line[] = [
    ...news.readNotes.map(({ vault, path, now }) => ({
      text: `the note ${quote(path, 300)}${inVault(vault)} ${now === 'gone' ? 'is gone' : 'has changed'} since you read it: your copy is out of date`,
    })),
    ...news.dailyNotes.map(({ vault, path, now }) => ({
      text:
        now === 'changed'
          ? `today's note${inVault(vault)}, ${quote(path, 300)}, has changed: any copy that you have of it is out of date`
          : `today's note${inVault(vault)} is now ${quote(path, 300)}`,
    })),
    ...news.projects.map((project) => ({
      text: `the project ${quote(project.name, 100)}${inVault(project.vault)} is now ${quote(project.status, 40)}`,
      project,
    })),
    ...news.fates.flatMap(describeFate),
    ...news.arrivals.map(({ now, task }) => lead(NEWS_WORDS[now], describeTask(task))),
  ];
  const quoted = news.readNotes.filter(({ newLines }) => newLines.length > 0);
  return lines.length === 0
    ? []
    : [{ title, lines, weight: 6 }, ...quoted.slice(0, MOST_QUOTED_NOTES).map(listNewLines)];
}

function listNewLines({ vault, path, newLines }: AddressedNote): Section {
  const lines = newLines.slice(0, MOST_NEW_LINES).map((line) => ({ text: quote(line, 200) }));
  const more = newLines.length - lines.length;
  return {
    title: `New lines in ${quote(path, 100)}${inVault(vault)}`,
    lines,
    weight: 2,
    rest: (cut) => (cut + more > 0 ? `and ${cut + more} more: read the note again` : undefined),
  };
}

/** Lists the top three. `longest` cuts their texts, for a turn that must be short. */
export function listTop({ next, fallback }: Briefing, longest = LONGEST_NOTES): Section[] {
  const lengths = { title: Math.min(longest, LONGEST_TITLE), notes: longest };
  const suggested = next.map((each) => {
    const line = describeTask(each.task, { ...lengths, parent: each.parent });
    const doubt = each.verified ? '' : ', not verified';
    return { ...line, text: `${line.text}: ${mainReason(each)}${doubt}` };
  });
  const others = fallback.map(({ task, parent }) => describeTask(task, { ...lengths, parent }));
  return [
    { title: 'Next up', lines: suggested, weight: 4 },
    { title: 'From Anytime', lines: others, weight: 2 },
  ];
}

export const listProblems = ({ briefing, readErrors }: HookFacts): string[] => [
  ...new Set([...problemsInWords(briefing.sources), ...readErrors]),
];

export const buildProblemSection = (facts: HookFacts): Section => ({
  title: 'Problems',
  lines: listProblems(facts).map((problem) => ({ text: quote(problem, 400) })),
  weight: 2,
});

export function listDay({ briefing, pending }: HookFacts): Part[] {
  const { sources, today, inbox, logbook, omitted, tooOld, anytime } = briefing;
  const titles = new Map(
    [...today, ...inbox, ...logbook, ...toTasks(omitted)].map(({ id, title }) => [id, title]),
  );
  const list = (name: string, tasks: Task[], weight: number): Section => ({
    title: `${name} (${tasks.length})`,
    lines: tasks.map((task) => describeTask(task, { parent: titles.get(task.parentId ?? '') })),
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

export const buildHandoffSection = ({ vault, entries, more }: Handoff): Section => ({
  title: `Hand-off${inVault(vault)}, newest first`,
  lines: entries.map(({ at, text }) => ({
    text: `written ${quote(at, 40)}: ${quote(text, 1800)}`,
  })),
  weight: 8,
  rest: (cut) => (cut + more > 0 ? `and ${cut + more} more, in ${HANDOFF_PATH}` : undefined),
});

const inVault = (vault: string | undefined, longest = 60): string =>
  vault === undefined ? '' : ` in ${quote(vault, longest)}`;

/** `title` and `notes` say how many characters of each are shown. */
function describeTask(
  task: Task,
  {
    title = LONGEST_TITLE,
    notes = 0,
    parent,
  }: { title?: number; notes?: number; parent?: string } = {},
): Line {
  const { status, due, claimedBy, parked } = task;
  const longestName = Math.min(title, 60);
  const facts = [
    `${printId(task.id)} ${quote(task.title, title)}${inVault(task.vault, longestName)}`,
    status === 'cancelled' && 'cancelled',
    status === 'in-progress' && 'in progress',
    parent && `under ${quote(parent, longestName)}`,
    due && `due ${due}`,
    claimedBy && `claimed by ${quote(claimedBy, Math.min(title, 40))}`,
    parked && 'parked',
    task.notes && (notes > 0 ? `with the notes ${quote(task.notes, notes)}` : 'has notes'),
  ];
  const fields: TaskField[] = ['status', 'title', 'due'];
  // Notes that were cut may have changed beyond the cut.
  if (notes > 0 && !task.notesTruncated && (task.notes ?? '').length <= notes) fields.push('notes');
  return { text: facts.filter(Boolean).join(', '), task, fields };
}
