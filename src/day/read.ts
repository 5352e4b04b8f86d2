// This file reads a day view, and has the tasks at its top checked before they are suggested.
import type { SourceStatus } from '../core/answers';
import type { Day } from '../core/day';
import type { Ranked } from '../core/rank';
import { Refusal, summarizeError } from '../core/refusal';
import type { Task } from '../core/task';
import { listInWords } from '../core/words';
import { selectDecisive, TASK_SOURCES } from '../sources';
import { isCheap, type Reading, type ReadRequest, type Source } from '../sources/contract/source';
import { isVaultReading } from '../vault';
import { chooseVault, type DayContext } from './context';
import { DayView } from './day-view';

/** This many of the best tasks are checked before anything is suggested. */
const VERIFIED_TOP = 10;

type ReadOptions = Pick<ReadRequest, 'since' | 'isForAgenda'>;

/** Reads every source, in parallel, and refuses only when there is nothing at all to answer from. */
export async function readAll(context: DayContext, options: ReadOptions = {}): Promise<DayView> {
  const view = await readEach(context, options);
  const statuses = selectDecisive(view.readings.map(({ status }) => status));
  const problems = statuses.flatMap((status) => status.problems);
  if (statuses.every(({ readAt }) => readAt === null))
    throw new Refusal(
      problems[0]?.code ?? 'unavailable',
      problems.map(({ message }) => message).join(' '),
    );
  return view;
}

/** Reads only the vaults, for an answer that the other sources have no part in. */
export async function readVaults(context: DayContext): Promise<DayView> {
  chooseVault(context);
  return readAll({ ...context, sources: context.vaults });
}

/** Reads every source, and answers even if all of them fail. Requests that arrive together, and ask for the same, share one read. */
export async function readEach(
  context: DayContext,
  { since, isForAgenda }: ReadOptions = {},
): Promise<DayView> {
  const { sources, shared, claims } = context;
  if (sources.length === 0) {
    const titles = TASK_SOURCES.map(({ title }) => title);
    throw new Refusal(
      'misconfigured',
      `There is nothing to read. Name a vault, or turn on ${listInWords(titles, 'or')}.`,
    );
  }
  const key = JSON.stringify(['read', sources.map(({ id }) => id), since, isForAgenda]);
  const view = await shared.run(key, async () => {
    const clock = context.clock();
    const owners = claims.ownersIfKnown();
    const read = new DayView(
      clock,
      await readSources(sources, { clock, since, isForAgenda }),
      await owners,
    );
    await claims.marks.recordArrivals(read);
    return read;
  });
  await context.takeTurn();
  context.observer?.onRead(view.readings);
  return view;
}

/** Reads these sources, and has each say which of its tasks that notes link to are finished. */
async function readSources(sources: Source[], request: ReadRequest): Promise<Reading[]> {
  // A vault reads synchronously, so the vaults start last, when the other sources' requests are under way.
  const started = sources.toReversed().map((source) => readSource(source, request));
  const readings = await Promise.all(started.toReversed());
  if (!readings.some((reading) => reading.lookUpLinks !== undefined)) return readings;
  const aliases = listAliases(readings, request.clock.day);
  return Promise.all(readings.map(async (reading) => reading.lookUpLinks?.(aliases) ?? reading));
}

/** Reads the cheap sources again, and asks an expensive source only whether these tasks can still be claimed. The owners stay. */
export async function readAgain(
  context: DayContext,
  view: DayView,
  tasks: Task[] = [],
): Promise<DayView> {
  const cheapSources = context.sources.filter(isCheap);
  const reread = readSources(cheapSources, { clock: view.clock });
  const readings = await Promise.all(
    view.readings.map(async (reading, index) => {
      const cheapIndex = cheapSources.findIndex((source) => source === context.sources[index]);
      if (cheapIndex >= 0) return (await reread)[cheapIndex] ?? reading;
      const ids = tasks.filter(({ source }) => source === reading.status.name).map(({ id }) => id);
      return (ids.length > 0 && reading.verify?.(ids, { forClaim: true })) || reading;
    }),
  );
  return view.with({ readings });
}

/** A failure becomes a reading with no tasks, since one dead source must not take the others' answers with it. */
export async function readSource(source: Source, request: ReadRequest): Promise<Reading> {
  try {
    return await source.read(request);
  } catch (error) {
    return {
      status: describeFailure(source, error),
      details: {},
      tasks: () => [],
      lists: () => ({ today: [], inbox: [], logbook: [] }),
    };
  }
}

export const describeFailure = ({ name, label }: Source, error: unknown): SourceStatus => ({
  name,
  vault: label,
  state: 'failed',
  readAt: null,
  problems: [{ ...summarizeError(error), vault: label }],
});

/** Lists the aliases of the vaults' open lines. The day's lists lead, since a source may check only the first few. */
export function listAliases(readings: Reading[], day: Day): string[] {
  const lists = readings.filter(isVaultReading).map((reading) => reading.lists(day));
  const aliases = new Set<string>();
  for (const name of ['today', 'inbox', 'upcoming', 'anytime'] as const)
    for (const list of lists)
      for (const line of list[name] ?? []) line.aliases?.forEach((alias) => aliases.add(alias));
  return [...aliases];
}

/** Takes as many of the best tasks as must be checked before `depth` of them are suggested. */
export const takeTop = (ranked: Ranked[], depth = 0): Ranked[] =>
  ranked.slice(0, Math.max(depth, VERIFIED_TOP));

/**
 * Has each source check its own tasks among those that `listTop` gives. A check can sink a task and
 * lift an unchecked one, so this goes on until the whole top is checked.
 */
export async function verifyTop(
  view: DayView,
  listTop = (now: DayView): Ranked[] => takeTop(now.shortlist()),
  onCheck?: (checked: Reading) => void,
): Promise<DayView> {
  for (const reading of view.readings) {
    if (!reading.verify) continue;
    const ids = listTop(view).flatMap(({ candidate: { task, verification } }) =>
      verification === 'pending' && task.source === reading.status.name ? task.id : [],
    );
    if (ids.length === 0) continue;
    const checked = await reading.verify([...new Set(ids)]);
    onCheck?.(checked);
    const readings = view.readings.map((each) => (each === reading ? checked : each));
    return verifyTop(view.with({ readings }), listTop, onCheck);
  }
  return view;
}
