// Checks the stored claims and failures against their tasks as they are now.
import type { Claim } from '../core/answers';
import type { TaskRef } from '../core/edit';
import { failureFields } from '../day/failures';
import { Refusal } from '../core/refusal';
import { isFinished, type Task } from '../core/task';
import { DayView } from '../day/day-view';
import { readSource } from '../day/read';
import { KEPT_MS } from '../disk/kept';
import { isCheap } from '../sources/contract/source';
import { markClaimFinished } from './marks';
import { toPublicClaim, type FailedTask, type HeldClaim } from './claims';
import type { FleetContext } from './context';
import { couldHold } from './scopes';

/** A standing is a stored claim or failure, with what has become of its task. */
interface Standing<Stored> {
  stored: Stored;
  task: Task | undefined;
  /** The task goes by these ids now. */
  ids: string[];
  /** A task is `missing` if every source that could hold it was read whole, and none holds it. */
  state: 'open' | 'finished' | 'missing';
}

export interface FleetState {
  claims: Claim[];
  /** These tasks are resting or parked. */
  stuck: Pick<Task, 'id' | 'vault' | 'title' | 'failures' | 'restingUntil' | 'parked'>[];
}

export async function readFleetState(context: FleetContext): Promise<FleetState> {
  const [claims, failed] = await Promise.all([checkClaims(context), checkFailures(context)]);
  return {
    claims: claims.flatMap(({ stored, task, state }) =>
      state === 'finished' ? [] : toPublicClaim({ ...stored, title: task?.title ?? stored.title }),
    ),
    stuck: failed.flatMap(({ stored, task, state }) => {
      const { id, vault, title } = task ?? stored;
      const fields = failureFields(stored, Date.now());
      const isStuck = state === 'open' && (fields.parked ?? fields.restingUntil);
      return isStuck ? { id, vault, title, ...fields } : [];
    }),
  };
}

/** Returns every claim's standing, and ends the claims on tasks that were finished outside Freshlist. */
export const checkClaims = (context: FleetContext): Promise<Standing<HeldClaim>[]> =>
  context.shared.run('check claims', async () => {
    const { claims } = context;
    const standings = await findStandings(context, await claims.list());
    for (const { stored, task, state } of standings) {
      if (state === 'finished') await markClaimFinished(claims, stored, task);
      const reason = `Outside Freshlist, while ${stored.owner} held it.`;
      if (state === 'finished' && (await claims.release(stored, stored.owner)))
        await claims.log({ ...stored, owner: undefined }, 'finished', { reason });
    }
    return standings;
  });

/** Returns the standings of the failures that still matter, and forgets the other failures. */
export async function checkFailures(context: FleetContext): Promise<Standing<FailedTask>[]> {
  const { failed } = await context.claims.owners();
  const standings = await findStandings(context, [...failed.values()]);
  // A missing task may be in a note that has not reached this machine yet, so it is given a week. A task
  // with no trace is not from a note, and may be from a source that is turned on only elsewhere.
  const isOver = ({ stored: { trace, restsUntil }, state }: Standing<FailedTask>): boolean =>
    state === 'finished' ||
    (state === 'missing' && trace !== undefined && Date.now() - restsUntil > KEPT_MS);
  for (const { stored } of standings.filter(isOver)) await context.claims.setFailures(stored);
  return standings.filter((standing) => !isOver(standing));
}

export async function findStandings<Stored extends TaskRef>(
  context: FleetContext,
  refs: Stored[],
): Promise<Standing<Stored>[]> {
  if (refs.length === 0) return [];
  const clock = context.clock();
  const reads = context.sources.filter(isCheap).map((source) => readSource(source, { clock }));
  // The tasks are located while the reads are under way, so that each vault is scanned once for both.
  const lookUps = context.sources.map((source) =>
    source.locate(refs, clock).then(
      ({ tasks }) => tasks,
      () => refs.map(({ id }) => (couldHold(source, id) ? new Refusal('not-found') : undefined)),
    ),
  );
  const [readings, answers] = await Promise.all([Promise.all(reads), Promise.all(lookUps)]);
  const view = new DayView(clock, readings);
  const { logbook, finishedEarlier } = view.lists();
  const finished = new Set([...logbook.map(({ task }) => task.id), ...finishedEarlier]);
  return refs.map((stored, index) => {
    const found = answers.flatMap((tasks) => tasks[index] ?? []);
    const task = found.find((each): each is Task => !(each instanceof Refusal));
    const ids = view.vaults.flatMap((vault) => vault.follow(stored));
    const isDone = [stored.id, ...ids].some((id) => finished.has(id)) || (task && isFinished(task));
    const state = isDone ? 'finished' : found.length > 0 ? 'open' : 'missing';
    return { stored, task, ids, state };
  });
}
