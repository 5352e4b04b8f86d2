// This file checks the stored claims and failures against their tasks as they are now.
import type { TaskRef } from '../../core/edit';
import { Refusal } from '../../core/refusal';
import { isFinished, type Task } from '../../core/task';
import { DayView } from '../../day/day-view';
import { readSource } from '../../day/read';
import { KEPT_MS } from '../../disk/kept';
import { ownsId } from '../../sources';
import { isCheap } from '../../sources/contract/source';
import { closeFailures, isTickOld, markClaimFinished } from './marking';
import type { FailedTask, HeldClaim } from '../ledger/held';
import type { FleetContext } from '../ledger/context';
import { updateTraces } from './trace-updates';
import { couldHold, EVERYWHERE } from '../ledger/scopes';

/** A standing is a stored claim or failure, with what has become of its task. */
export interface Standing<Stored> {
  stored: Stored;
  task: Task | undefined;
  /** The task goes by these ids now. */
  ids: string[];
  /** A task is `missing` if every source that could hold it was read whole, and none holds it. */
  state: 'open' | 'finished' | 'missing';
  /** The view has the readings of the cheap sources, in which the task was looked for. */
  view: DayView;
}

/** A claim has lost its task only if this process reads the source, and the copy, that the task was taken from. */
export function isLost({ sources }: FleetContext, { stored, state }: Standing<HeldClaim>): boolean {
  const isHere =
    stored.scope === EVERYWHERE
      ? sources.some((source) => ownsId(source.name, stored.id))
      : !stored.isFromElsewhere;
  return state === 'missing' && isHere;
}

/** Returns the standing of each claim of a scope, or of all, and brings the claims' traces up to date. */
export const readClaimStandings = (
  context: FleetContext,
  scope?: string,
): Promise<Standing<HeldClaim>[]> =>
  context.shared.run(`claim standings ${scope ?? ''}`, async () => {
    const held = (await context.claims.list()).filter(
      (each) => each.scope === (scope ?? each.scope),
    );
    const standings = await findStandings(context, held);
    if (standings[0]) await updateTraces(context.claims, standings[0].view, held);
    return standings.map((standing) => {
      const { stored, task, state, view } = standing;
      const isOld = state === 'finished' && isTickOld(stored, task, view);
      return isOld ? { ...standing, state: 'open', task: undefined, ids: [] } : standing;
    });
  });

/** Ends a claim if its task was finished outside Freshlist. */
export async function endIfFinished(
  { claims }: FleetContext,
  { stored, task, state }: Standing<HeldClaim>,
): Promise<void> {
  if (state !== 'finished') return;
  await markClaimFinished(claims, stored, task);
  const reason = `Outside Freshlist, while ${stored.owner} held it.`;
  if (await claims.release(stored, stored.owner))
    await claims.activity.log({ ...stored, owner: undefined }, 'finished', { reason });
}

/** Finds one claim's standing, though it may have moved to another id. Only its scope is read, so a note waits for no other source. */
export const findOwnStanding = async (
  context: FleetContext,
  { id, owner, scope }: HeldClaim,
): Promise<Standing<HeldClaim> | undefined> =>
  (await readClaimStandings(context, scope)).find(
    ({ stored }) => stored.owner === owner && [stored.id, ...stored.former].includes(id),
  );

/** Returns the standings of the failures that still matter, and forgets the other failures. */
export async function checkFailures(context: FleetContext): Promise<Standing<FailedTask>[]> {
  const { failed } = await context.claims.owners();
  const standings = await findStandings(context, [...failed.values()], { isThorough: true });
  // A missing task may be in a note that has not reached this machine yet, so it is given a week. A task
  // with no trace is not from a note, and may be from a source that is turned on only elsewhere.
  const isOver = ({ stored: { trace, restsUntil }, state }: Standing<FailedTask>): boolean =>
    state === 'finished' ||
    (state === 'missing' && trace !== undefined && Date.now() - restsUntil > KEPT_MS);
  for (const { stored, state, task, view } of standings.filter(isOver))
    if (state === 'finished') await closeFailures(context.claims, stored, task, view);
    else await context.claims.forgetFailures(stored);
  return standings.filter((standing) => !isOver(standing));
}

/** Claims are checked every few seconds, so without `isThorough` a task of an expensive source counts as open. */
export async function findStandings<Stored extends TaskRef>(
  context: FleetContext,
  refs: Stored[],
  { isThorough = false } = {},
): Promise<Standing<Stored>[]> {
  if (refs.length === 0) return [];
  const clock = context.clock();
  const reads = context.sources.filter(isCheap).map((source) => readSource(source, { clock }));
  // The tasks are located while the reads are under way, so that each vault is scanned once for both.
  const lookUps = context.sources.map(async (source) => {
    // Only a note's task has a trace. Another source's refusal of it would make it look as if it were there.
    const asked = refs.filter(
      ({ id, trace }) =>
        source.name === 'vault' || (trace === undefined && ownsId(source.name, id)),
    );
    if (asked.length === 0) return new Map<Stored, undefined>();
    const isAsked = isThorough || isCheap(source);
    const located = isAsked ? await source.locate(asked, clock).catch(() => undefined) : undefined;
    const tasks =
      located?.tasks ??
      asked.map(({ id }) => (couldHold(source, id) ? new Refusal('not-found') : undefined));
    return new Map(asked.map((ref, index) => [ref, tasks[index]]));
  });
  const [readings, answers] = await Promise.all([Promise.all(reads), Promise.all(lookUps)]);
  const view = new DayView(clock, readings);
  const { logbook, finishedEarlier } = view.lists();
  const finished = new Set([...logbook.map(({ task }) => task.id), ...finishedEarlier]);
  return refs.map((stored) => {
    const found = answers.flatMap((tasks) => tasks.get(stored) ?? []);
    const task = found.find((each): each is Task => !(each instanceof Refusal));
    const ids = view.vaults.flatMap((vault) => vault.follow(stored));
    const isDone = [stored.id, ...ids].some((id) => finished.has(id)) || (task && isFinished(task));
    const state = isDone ? 'finished' : found.length > 0 ? 'open' : 'missing';
    return { stored, task, ids, state, view };
  });
}
