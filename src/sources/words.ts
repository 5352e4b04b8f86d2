// This wording needs a source's title, and so cannot be in core/words.ts.
import {
  isCurrent,
  isWhole,
  type NamedSource,
  type OlderPart,
  type Problem,
  type SourceStatus,
} from '../core/answers';
import type { AgentOutcome, BlockedTask } from '../core/review';
import type { Clock } from '../core/clock';
import type { Day } from '../core/day';
import { isolate } from '../core/direction';
import { isOpen, type Failure, type Task } from '../core/task';
import {
  count,
  dayInWords,
  joinParts,
  momentInWords,
  nameSome,
  noteOfDayInWords,
  quoteTitle,
  shownName,
} from '../core/words';
import { hasTasks, sourceTitle } from '.';

/** Lists the few facts that are worth a place beside a title, most pressing first. */
export function listRemarks(task: Task, clock: Clock): string[] {
  const { due, claimedBy, claimedUntil } = task;
  return [
    claimedBy && claimedUntil && `${claimedBy} until ${momentInWords(claimedUntil, clock)}`,
    setbackInWords(task, clock),
    task.finishedElsewhere && 'finished elsewhere',
    task.unsaved && 'unsaved',
    task.status === 'cancelled' && 'cancelled',
    task.status === 'in-progress' && 'in progress',
    due && isOpen(task) && `due ${dayInWords(due, clock.day)}`,
    task.marker && 'icon bullet',
    task.habit && 'habit',
    task.carriedFrom ? 'carried over' : task.noteDay !== clock.day && describeHome(task, clock.day),
  ].filter((note) => typeof note === 'string');
}

export function setbackInWords(
  { parked, restingUntil, failures = [] }: Pick<Task, 'parked' | 'restingUntil' | 'failures'>,
  clock: Clock,
): string | undefined {
  if (parked) return `parked after ${count(failures.length, 'failure')}`;
  return restingUntil && `resting until ${momentInWords(restingUntil, clock)}`;
}

export const failureInWords = ({ at, owner, reason }: Failure, clock: Clock): string =>
  `${momentInWords(at, clock)}, ${owner}: ${reason}`;

/** Says who finished a task and when, and whether it is yet to be ticked or closed. */
export const outcomeInWords = (outcome: AgentOutcome, clock: Clock): string =>
  joinParts([
    isolate(outcome.owner),
    momentInWords(outcome.at, clock),
    outcome.finishedElsewhere && 'not ticked here yet',
    outcome.stillOpen && 'still open',
  ]);

export const blockersInWords = ({ waitsFor }: BlockedTask): string =>
  `waits for ${nameSome(waitsFor.map((title) => quoteTitle({ title })))}`;

/** Says where a task lives. A project's `_project.md` goes by its folder's name. */
export function describeHome(
  { kind, id, path, project, source, noteDay }: Task,
  today: Day,
): string | undefined {
  if (kind === 'note') return undefined;
  if (kind === 'issue') return id;
  if (noteDay) return noteOfDayInWords(noteDay, today);
  if (path === undefined) return project ?? sourceTitle(source);
  return shownName(path.replace(/\/_project\.md$/i, ''));
}

/** Titles a source for people. Each of several vaults has its name in its title. */
export const titleSource = ({ name, vault }: NamedSource): string =>
  vault === undefined ? sourceTitle(name) : `${sourceTitle(name)} ${vault}`;

export const missingInWords = (source: NamedSource): string =>
  `its ${hasTasks(source) ? 'tasks' : 'events'} are missing`;

export function freshnessInWords(status: SourceStatus, clock: Clock): string {
  const { state, readAt } = status;
  const title = titleSource(status);
  if (!readAt) return `${title}: failed, so ${missingInWords(status)}`;
  if (state === 'failed') return `${title}: failed in part, so some of ${missingInWords(status)}`;
  const time = momentInWords(readAt, clock);
  const { problems, older } = withoutOutage(status);
  const aside = older ? ` (${olderInWords(older, readAt, clock)})` : '';
  if (!isCurrent(status)) return `${title}: remembered from ${time}${aside}`;
  const faults = problems.length > 0 ? `, with ${count(problems.length, 'problem')}` : '';
  return `${title}: read at ${time}${faults}${aside}`;
}

function olderInWords({ what, readAt, why }: OlderPart, restReadAt: string, clock: Clock): string {
  const seconds = Math.max(1, Math.ceil((Date.parse(restReadAt) - Date.parse(readAt)) / 1000));
  const when =
    seconds < 60 ? `${count(seconds, 'second')} earlier` : `at ${momentInWords(readAt, clock)}`;
  return `${what} ${when}, since ${why}`;
}

export const STORE_TITLES = { redis: 'Redis', local: 'Claims' };

export interface StoreOutage {
  title: string;
  /** The summary reads like a source's line in the freshness report. */
  summary: string;
  problem: Problem;
}

/** Every source's status repeats a failure of the claims' store. A person is told once, under the store's name. */
export function findOutage(sources: SourceStatus[]): StoreOutage | undefined {
  const problem = sources.flatMap(({ problems }) => problems).find(({ store }) => store);
  if (!problem?.store) return undefined;
  const title = STORE_TITLES[problem.store];
  return { title, summary: `${title}: failed, so owners are unknown`, problem };
}

export const withoutOutage = <Status extends SourceStatus>(status: Status): Status => ({
  ...status,
  problems: status.problems.filter(({ store }) => !store),
});

/** Says whether an empty list of tasks can be believed. Neither a calendar nor the claims' store hides a task. */
export const hasEveryTask = (sources: SourceStatus[], pending: NamedSource[]): boolean =>
  isWhole(sources.filter(hasTasks).map(withoutOutage), pending.filter(hasTasks));

/** Writes a line for each source, and one for the claims' store if that has failed. */
export const listFreshness = (sources: SourceStatus[], clock: Clock): string[] =>
  [
    ...sources.map((source) => freshnessInWords(source, clock)),
    findOutage(sources)?.summary,
  ].filter((line) => line !== undefined);
