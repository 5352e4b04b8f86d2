// This file words what has changed since a conversation's last turn, or that nothing has.
import type { Day } from '../../core/day';
import { count } from '../../core/words';
import { printId } from '../../sources';
import { quote } from '../clients/data';
import type { AddressedNote, TitledFate } from '../memory/addresses';
import { isCurrent } from '../../core/answers';
import {
  describeTask,
  inVault,
  LONGEST_NOTES,
  LONGEST_TITLE,
  type HookFacts,
  type BriefingLine,
  type BriefingSection,
} from './sections';
import type { TurnComparison, News } from './turns';

const SINCE_LAST_TURN = 'Since your last turn';
/** New lines are quoted for only so many of the changed notes. */
const MOST_QUOTED_NOTES = 10;
const MOST_NEW_LINES = 20;

const NEWS_WORDS = {
  done: 'finished',
  cancelled: 'cancelled',
  added: 'added',
  changed: 'changed',
  suggested: 'now suggested',
  gone: 'deleted, moved or reworded',
};

/** Returns no section if there is no news. */
export function listNews(news: News, today: Day): BriefingSection[] {
  const lines: BriefingLine[] = [
    ...news.readNotes.map(describeReadNote),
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
    ...news.fates.flatMap((fate) => describeFate(fate, today)),
    ...news.arrivals.map(({ now, task }) => lead(NEWS_WORDS[now], describeTask(task, today))),
  ];
  if (lines.length === 0) return [];
  const quoted = news.readNotes
    .filter(({ newLines }) => newLines.length > 0)
    .slice(0, MOST_QUOTED_NOTES);
  // A changed note is named only once, whereas a task that has no room is told at the next chance.
  const weight = 6 + 2 * news.readNotes.length;
  return [{ title: SINCE_LAST_TURN, lines, weight }, ...quoted.map(listNewLines)];
}

const lead = (words: string, line: BriefingLine): BriefingLine => ({
  ...line,
  text: `${words}: ${line.text}`,
});

/** The first few lines say what the change means, and the rest are short, so that many fit. */
function describeReadNote({ vault, path, now }: AddressedNote, index: number): BriefingLine {
  const fact = `${quote(path, 300)}${inVault(vault)} ${now === 'gone' ? 'is gone' : 'has changed'}`;
  return {
    text:
      index < MOST_QUOTED_NOTES
        ? `the note ${fact} since you read it: your copy is out of date`
        : fact,
  };
}

function describeFate(fate: TitledFate, today: Day): BriefingLine[] {
  const { id, now, task, title } = fate;
  if (!now) return [];
  const line = task
    ? describeTask(task, today, { notes: now === 'changed' ? LONGEST_NOTES : 0 })
    : { text: title === undefined ? printId(id) : `${printId(id)} ${quote(title, LONGEST_TITLE)}` };
  const former = task && task.id !== id ? `, which was ${printId(id)}` : '';
  return [lead(NEWS_WORDS[now], { ...line, text: line.text + former, fate })];
}

function listNewLines({ vault, path, newLines }: AddressedNote): BriefingSection {
  const lines = newLines.slice(0, MOST_NEW_LINES).map((line) => ({ text: quote(line, 200) }));
  const more = newLines.length - lines.length;
  return {
    title: `New lines in ${quote(path, 100)}${inVault(vault)}`,
    lines,
    weight: 2,
    isOptional: true,
    rest: (cut) => (cut + more > 0 ? `and ${cut + more} more: read the note again` : undefined),
  };
}

/** Words a turn that has no news to list. The sentence claims no more than was checked. */
export const sayNoNews = (facts: HookFacts, comparison: TurnComparison): string =>
  `${comparison.last?.isStart ? 'Since the briefing' : SINCE_LAST_TURN}: ${judgeTurn(facts, comparison)}`;

function judgeTurn({ briefing, pending }: HookFacts, comparison: TurnComparison): string {
  const { last, haveListsChanged, hasOwnChanges } = comparison;
  if (last?.day !== briefing.day) return 'it is another day, and the lists are now as below.';
  if (haveListsChanged) return 'the lists have changed, and are now as below.';
  const problems = briefing.sources.flatMap((source) => source.problems);
  const unsaved = problems.filter(({ code }) => code === 'unsaved');
  if (unsaved[0]) {
    const more = unsaved.length > 1 ? ` and ${unsaved.length - 1} more` : '';
    return `no change was found, but there is unsaved text in ${quote(unsaved[0].path ?? '', 50)}${more}.`;
  }
  // A problem with no line is about a note, a folder or a source that was not read.
  const isAllRead =
    pending.length === 0 &&
    briefing.sources.every(isCurrent) &&
    problems.every(({ line }) => line !== undefined);
  if (!isAllRead) return 'no change was found, but not everything could be read.';
  if (hasOwnChanges) return 'nothing has changed in what you were shown, but for your own changes.';
  if (last.timing !== comparison.found.timing)
    return 'no task has changed, but time has passed, and the suggestions are now as below.';
  return last.anytime === briefing.anytime
    ? 'nothing has changed in what you were shown.'
    : `what you were shown is unchanged, and Anytime now has ${count(briefing.anytime, 'open task')}.`;
}
