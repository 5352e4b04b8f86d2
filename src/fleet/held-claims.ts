// What is done with a claim once it is held.
import { ACTIVITY_KEPT_MS } from './store/records';
import type { Change, Claim } from '../core/answers';
import { preferring } from '../core/collections';
import type { TaskRef } from '../core/edit';
import { failureFields, withFailure } from '../core/failures';
import { tasksOf } from '../core/lists';
import { Refusal, TaskRefusal } from '../core/refusal';
import { answersTo, shortId } from '../core/address';
import { isFinished, type Task } from '../core/task';
import { oneLine } from '../core/text';
import { listInWords, shorten } from '../core/words';
import { isCheap } from '../sources/contract/source';
import type { FleetContext } from './context';
import { endClaim, extendClaim } from './claim-copies';
import { heldByAnother, toPublicClaim, type FailedTask, type HeldClaim } from './claims';
import { couldHold, normalizeId } from './scopes';
import { FENCE_SECONDS } from './bookkeeping';
import { currentIds } from '../day/owners';
import { DayView } from '../day/day-view';
import { readSource } from '../day/read';

const LONGEST_REASON = 1000;

interface Standing<Stored> {
  stored: Stored;
  task: Task | undefined;
  /** The ids that its task goes by now. */
  ids: string[];
  /** `missing`: every source that could hold it was read whole, and none does. */
  state: 'open' | 'finished' | 'missing';
}

export interface FleetState {
  claims: Claim[];
  /** The tasks that are resting or parked. */
  stuck: Pick<Task, 'id' | 'vault' | 'title' | 'failures' | 'restingUntil' | 'parked'>[];
}

/** Less what was finished outside Freshlist, whose claims and failures it ends. */
export async function fleetState(context: FleetContext): Promise<FleetState> {
  const [claims, failed] = await Promise.all([claimStandings(context), failureStandings(context)]);
  return {
    claims: claims.flatMap(({ stored, task, state }) =>
      state === 'finished' ? [] : toPublicClaim({ ...stored, title: task?.title ?? stored.title }),
    ),
    stuck: failed
      .filter(({ state }) => state === 'open')
      .map(({ stored, task }) => ({
        id: task?.id ?? stored.id,
        vault: stored.vault,
        title: task?.title ?? stored.title,
        ...failureFields(stored, Date.now()),
      }))
      .filter(({ parked, restingUntil }) => parked ?? restingUntil),
  };
}

/** An agent that renews learns in this way that its task has been ticked by hand, or has gone. */
export async function renewClaim(
  context: FleetContext,
  id: string,
  owner: string,
  ttlSeconds: number,
): Promise<Claim> {
  const { claims } = context;
  const named = await findClaim(context, id, owner);
  // Renewing comes first, since a short lease could run out while the notes are read.
  const held = named && (await extendClaim(claims, named, ttlSeconds));
  if (!held) throw holdsNone(owner, id);
  await claims.log(held, 'renewed', { until: held.expiresAt });
  const { state } =
    (await claimStandings(context)).find(
      ({ stored }) => stored.owner === owner && [stored.id, ...stored.former].includes(held.id),
    ) ?? {};
  if (state === 'open') return toPublicClaim(held);
  if (state !== 'missing')
    throw new Refusal(
      `${owner} no longer holds ${id}: the task is finished, or the claim has expired.`,
    );
  if (await endClaim(claims, held))
    await claims.log(held, 'released', { reason: 'The task cannot be found.' });
  throw new Refusal(
    `${owner} no longer holds ${id}: the task cannot be found. It was reworded, moved or deleted.`,
  );
}

export interface Release {
  /** Why the work failed, if it did. */
  failed?: string | undefined;
  /** How long the task then rests, in seconds. */
  retryIn?: number | undefined;
}

export interface Released extends Pick<Task, 'failures' | 'restingUntil' | 'parked'> {
  /** As the other claim commands answer: the caller's claims on the task are now none. */
  claims: Claim[];
  released: Claim | null;
}

/** That nobody holds the task is no error, since `done` has often released it. A failure needs the claim. */
export async function releaseClaim(
  context: FleetContext,
  id: string,
  owner: string,
  { failed, retryIn }: Release = {},
): Promise<Released> {
  const { claims } = context;
  if (failed === undefined && retryIn !== undefined)
    throw new Refusal('A time to retry needs the reason for the failure too.');
  const named = await findClaim(context, id, owner);
  if (failed === undefined) {
    const isReleased = named && (await endClaim(claims, named));
    if (isReleased) await claims.log(named, 'released');
    return { claims: [], released: isReleased ? toPublicClaim(named) : null };
  }
  // The claim must outlast the writing of the failure, or the next owner could miss that.
  const held = named && (await extendClaim(claims, named, FENCE_SECONDS));
  if (!held) throw holdsNone(owner, id, ' The failure was not recorded.');
  const reason = shorten(oneLine(failed), LONGEST_REASON) || 'No reason was given.';
  const known = (await claims.owners()).failed;
  const earlier = known.get(held.id) ?? known.get(held.failedAs ?? '');
  const history = withFailure(
    earlier?.failures ?? [],
    { at: new Date().toISOString(), owner, reason },
    retryIn === undefined ? undefined : retryIn * 1000,
  );
  await claims.setFailures(held, {
    title: held.title ?? '',
    trace: held.trace,
    ...history,
  });
  if (earlier && earlier.id !== held.id) await claims.setFailures(earlier);
  await claims.log(held, 'failed', { reason });
  await endClaim(claims, held);
  return { claims: [], released: toPublicClaim(named), ...failureFields(history, Date.now()) };
}

/** Makes a resting or parked task free, and forgets its failures. */
export async function retryTask(context: FleetContext, id: string): Promise<Change> {
  const typed = normalizeId(context.vaults, id);
  const named = (await failureStandings(context)).filter(({ stored, ids }) =>
    [stored.id, ...ids].some((each) => answersTo(each, typed)),
  );
  refuseSeveral(
    'failed tasks',
    id,
    named.map(({ stored, task }) => task ?? stored),
  );
  const [first] = named;
  if (!first) {
    const [standing] = await standingsOf(context, [{ id }]);
    if (standing?.state === 'missing')
      throw new TaskRefusal(
        `No task has the id ${shorten(id, 60)}.`,
        (name) => `${name(id)} was reworded, moved or deleted since it was listed.`,
      );
    return { changed: false, message: 'It has no failures', task: standing?.task, notices: [] };
  }
  for (const { stored } of named) await context.claims.setFailures(stored);
  await context.claims.log(first.stored, 'retried');
  return {
    changed: true,
    message: 'Free to be tried again',
    task: first.task,
    tasks: first.task && [first.task],
    notices: [],
  };
}

function refuseSeveral(what: string, typed: string, named: Pick<Task, 'id' | 'vault'>[]): void {
  const ids = [...new Set(named.map(({ id }) => shortId(id)))];
  if (new Set(named.map(({ vault }) => vault)).size > 1)
    throw new Refusal(`${typed} is an id in several vaults. Give ${listInWords(ids, 'or')}.`);
  if (named.some(({ id }) => id !== named[0]?.id))
    throw new Refusal(`Several ${what} have an id that starts with ${typed}. Give more of it.`);
}

const holdsNone = (owner: string, id: string, more = ''): Refusal =>
  new Refusal(
    `${owner} holds no claim on ${id}: it has expired, or was released or finished.${more}`,
  );

/**
 * Finds the claim that has or had this id, or whose task has got the id since. The start of an id
 * will do. It refuses if another owner holds the claim.
 */
async function findClaim(
  context: FleetContext,
  id: string,
  owner: string,
): Promise<HeldClaim | undefined> {
  const typed = normalizeId(context.vaults, id);
  const isNamed = (...ids: string[]): boolean => ids.some((each) => answersTo(each, typed));
  let named = (await context.claims.list()).filter((each) => isNamed(each.id, ...each.former));
  if (named.length === 0)
    named = (await claimStandings(context))
      .filter(({ stored, ids, state }) => state !== 'finished' && isNamed(...ids, ...stored.former))
      .map(({ stored }) => stored);
  named = preferring(named, (each) => isNamed(each.id));
  refuseSeveral('claims', id, named);
  const [claim] = named;
  if (claim && claim.owner !== owner) throw heldByAnother(claim, owner);
  return claim;
}

const claimStandings = (context: FleetContext): Promise<Standing<HeldClaim>[]> =>
  context.shared.run('claim standings', async () => {
    const { claims } = context;
    const standings = await standingsOf(context, await claims.list());
    for (const { stored, state } of standings)
      if (state === 'finished' && (await claims.release(stored, stored.owner)))
        await claims.log({ ...stored, owner: undefined }, 'finished', {
          reason: `Outside Freshlist, while ${stored.owner} held it.`,
        });
    return standings;
  });

async function failureStandings(context: FleetContext): Promise<Standing<FailedTask>[]> {
  const standings = await standingsOf(context, [
    ...(await context.claims.owners()).failed.values(),
  ]);
  // One that is missing may be in a note that has not reached this machine yet.
  const isOver = ({ stored, state }: Standing<FailedTask>): boolean =>
    state === 'finished' ||
    (state === 'missing' &&
      !isOtherSource(stored) &&
      Date.now() - stored.restsUntil > ACTIVITY_KEPT_MS);
  for (const { stored } of standings.filter(isOver)) await context.claims.setFailures(stored);
  return standings.filter((standing) => !isOver(standing));
}

/** Only a note's task has a trace. Another may be from a source that is on elsewhere. */
const isOtherSource = ({ trace }: TaskRef): boolean => trace === undefined;

async function standingsOf<Stored extends TaskRef>(
  context: FleetContext,
  refs: Stored[],
): Promise<Standing<Stored>[]> {
  if (refs.length === 0) return [];
  const clock = context.clock();
  // Both are asked for at once, so that the vault is scanned once for the two.
  const [readings, answers] = await Promise.all([
    Promise.all(context.sources.filter(isCheap).map((source) => readSource(source, { clock }))),
    Promise.all(
      context.sources.map((source) =>
        source.locate(refs, clock).then(
          ({ tasks }) => tasks,
          () => refs.map(({ id }) => (couldHold(source, id) ? new Refusal() : undefined)),
        ),
      ),
    ),
  ]);
  const lists = new DayView(clock, readings).lists();
  const finished = new Set([
    ...tasksOf(lists.logbook).map(({ id }) => id),
    ...lists.finishedEarlier,
  ]);
  return refs.map((stored, index) => {
    const found = answers.flatMap((tasks) => tasks[index] ?? []);
    const task = found.find((each): each is Task => !(each instanceof Refusal));
    const ids = currentIds(stored, readings);
    const isDone = [stored.id, ...ids].some((id) => finished.has(id)) || (task && isFinished(task));
    return {
      stored,
      task,
      ids,
      state: isDone ? 'finished' : found.length > 0 ? 'open' : 'missing',
    };
  });
}
