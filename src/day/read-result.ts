import type { SourceStatus } from '../core/answers';
import type { Clock } from '../core/clock';
import { addDays, DAY_MS } from '../core/day';
import {
  marksOfTags,
  mergeLists,
  type Candidate,
  type Mark,
  type MarkedCandidate,
} from '../core/lists';
import { buildPool, type Pool } from '../core/pool';
import { rank, type Ranked } from '../core/rank';
import { messageOf, Refusal } from '../core/refusal';
import { isOpen, type SourceName, type Task } from '../core/task';
import { listInWords } from '../core/words';
import { SOURCES } from '../sources';
import type { Reading, ReadRequest, Source } from '../sources/contract/source';
import { isVaultReading, type VaultOverview } from '../vault';
import type { DayContext } from './context';
import { followClaims, isAnyHeld, withOwner, type Owners } from './owners';
import { followLinks } from './links';

/** How far down the ranking is checked before anything is suggested. */
const VERIFIED_TOP = 10;

/** What every source and the claims said, for one request. Every answer is worked out from one. */
export interface ReadResult {
  clock: Clock;
  readings: Reading[];
  owners: Owners;
}

/** Reads everything, in parallel. It refuses only when there is nothing at all to answer from. */
export async function readAll(
  context: DayContext,
  options: Pick<ReadRequest, 'since'> = {},
): Promise<ReadResult> {
  const readResult = await readEach(context, options);
  const statuses = readResult.readings.map(({ status }) => status);
  if (statuses.every(({ state }) => state === 'failed'))
    throw new Refusal(
      statuses.flatMap(({ problems }) => problems.map(({ message }) => message)).join(' '),
    );
  return readResult;
}

/** The same, even if every source fails. Requests that arrive together share one read. */
export async function readEach(
  context: DayContext,
  options: Pick<ReadRequest, 'since'> = {},
): Promise<ReadResult> {
  if (context.sources.length === 0) {
    const others = listInWords(
      SOURCES.map(({ title }) => title),
      'or',
    );
    throw new Refusal(`There is nothing to read. Name a vault, or turn on ${others}.`);
  }
  const key = JSON.stringify(['read', context.sources.map(({ name }) => name), options.since]);
  const readResult = await context.shared.run(key, async () => {
    const clock = context.clock();
    // The vault reads synchronously, so it starts last: the others' requests are then under way.
    const owners = context.claims.ownersIfKnown();
    const started = context.sources
      .toReversed()
      .map((source) => readSource(source, { clock, ...options }));
    const readings = await followLinks(await Promise.all(started.toReversed()), clock.day);
    return { clock, readings, owners: await owners };
  });
  await context.takeTurn();
  context.observer?.onRead(readResult.readings);
  return readResult;
}

/** Never throws: one dead source must not take the others' answers with it. */
export async function readSource(source: Source, request: ReadRequest): Promise<Reading> {
  try {
    return await source.read(request);
  } catch (error) {
    return failedReading(source, messageOf(error));
  }
}

const failedReading = ({ name, label }: Source, message: string): Reading => ({
  status: { name, vault: label, state: 'failed', readAt: null, problems: [{ message }] },
  details: {},
  tasks: () => [],
  lists: () => mergeLists([]),
});

export function poolOf(readResult: ReadResult): Pool {
  const { readings, clock } = readResult;
  const { realDay } = clock;
  const lists = mergeLists(readings.map((reading) => reading.lists(clock.day)));
  if (realDay)
    lists.logbook = lists.logbook.concat(
      readings.flatMap((reading) => reading.lists(realDay).logbook),
    );
  const pool = buildPool(lists);
  const inContext = inContextOf(readResult);
  return { ...pool, today: pool.today.map(inContext), inbox: pool.inbox.map(inContext) };
}

/** Builds the function that adds to a candidate what only the whole read knows, such as its owner. */
export function inContextOf({
  readings,
  owners: stored,
}: ReadResult): (candidate: Candidate) => Candidate {
  const owners = followClaims(stored, readings);
  const failed = new Set(
    readings.flatMap(({ status }) => (status.state === 'failed' ? status.name : [])),
  );
  if (!isAnyHeld(owners) && failed.size === 0) return (candidate) => candidate;
  return (candidate) => ({
    ...candidate,
    task: withOwner(candidate.task, owners, candidate.allIds),
    // A line that stands for an issue can be trusted no further than the source.
    ...(candidate.linksTo &&
      failed.has(candidate.linksTo.source) && { verification: 'unverifiable' }),
  });
}

export const markedIn = ({ readings, clock }: ReadResult): MarkedCandidate[] =>
  readings.flatMap(
    (reading) =>
      reading.lists(clock.day).marked?.() ??
      reading
        .tasks()
        .filter(isOpen)
        .map((task) => ({ task, marks: marksOfTags(task.tags) }))
        .filter(({ marks }) => marks.length > 0),
  );

export function markFinder(readResult: ReadResult): (task: Task) => readonly Mark[] {
  const byId = new Map(markedIn(readResult).map(({ task, marks }) => [task.id, marks]));
  return ({ id }) => byId.get(id) ?? [];
}

export const overviewOf = ({ readings }: ReadResult): VaultOverview =>
  readings.find(isVaultReading)?.overview() ?? { projects: [] };

/** Why a task that is in the pool is still not for suggesting. */
export const takenAs = ({
  claimedBy,
  finishedElsewhere,
}: Task): 'claimed' | 'finished' | undefined =>
  claimedBy ? 'claimed' : finishedElsewhere && 'finished';

export const takenIn = ({ today, inbox }: Pool): { reason: string }[] =>
  [...today, ...inbox].flatMap(({ task }) => takenAs(task) ?? []).map((reason) => ({ reason }));

/** All of the pool, best first. */
export const rankPool = (
  { clock, readings }: ReadResult,
  pool: Pick<Pool, 'today' | 'inbox'>,
): Ranked[] =>
  rank(
    pool,
    clock,
    readings.map(({ status }) => status.name),
  );

/** The tasks that may be suggested, best first. */
export const shortlist = (
  readResult: ReadResult,
  pool: Pick<Pool, 'today' | 'inbox'> = poolOf(readResult),
): Ranked[] => rankPool(readResult, pool).filter(({ candidate }) => !takenAs(candidate.task));

/** Says which tasks a choice will be made among. */
export type Top = (readResult: ReadResult) => Ranked[];

export const topOf =
  (depth: number, choices: Top = shortlist): Top =>
  (readResult) =>
    choices(readResult).slice(0, Math.max(depth, VERIFIED_TOP));

/** The tasks of one source, in the top, that must be checked before the top can be trusted. */
export const pendingChecks = (
  readResult: ReadResult,
  source: SourceName,
  top = topOf(VERIFIED_TOP),
): string[] =>
  top(readResult)
    .filter(
      ({ candidate }) => candidate.verification === 'pending' && candidate.task.source === source,
    )
    .map(({ candidate }) => candidate.task.id);

/** A check can sink a task and lift an unchecked one, so this goes on until the top is all checked. */
export async function verifyTop(readResult: ReadResult, top?: Top): Promise<ReadResult> {
  for (const reading of readResult.readings) {
    const ids = reading.verify ? pendingChecks(readResult, reading.status.name, top) : [];
    if (!reading.verify || ids.length === 0) continue;
    const checked = await reading.verify(ids);
    const readings = readResult.readings.map((each) => (each === reading ? checked : each));
    return verifyTop({ ...readResult, readings }, top);
  }
  return readResult;
}

export const tomorrowOf = ({ clock, ...readResult }: ReadResult): ReadResult => ({
  ...readResult,
  clock: { ...clock, now: clock.now + DAY_MS, day: addDays(clock.day, 1), realDay: clock.day },
});

/** Unknown owners put every source's tasks in doubt, so each source's status says so. */
export function statusesOf({ readings, owners: { problem } }: ReadResult): SourceStatus[] {
  const message = `Owners are unknown, so a suggestion may already be claimed. ${problem?.message ?? ''}`;
  return readings.map(({ status }) =>
    problem && status.state !== 'failed'
      ? { ...status, problems: [...status.problems, { ...problem, message }] }
      : status,
  );
}
