// An agent renews and releases its claim here, and a person frees a task that has failed.
import type { Change, Claim } from '../core/answers';
import { preferring } from '../core/collections';
import { failureFields, withFailure } from '../day/failures';
import { Refusal, TaskRefusal } from '../core/refusal';
import type { Task } from '../core/task';
import { oneLine } from '../core/text';
import { listInWords, shorten } from '../core/words';
import { isNamedBy, printId } from '../sources';
import { retryAnswered } from './answered';
import { FENCE_SECONDS } from './bookkeeping';
import {
  countSecondsLeft,
  endClaim,
  extendClaim,
  keepAlive,
  SHORTEST_CLAIM_SECONDS,
} from './claim-copies';
import type { HeldClaim } from './claims';
import { heldByAnother, toPublicClaim } from './held';
import type { FleetContext } from './context';
import { markClaimFinished } from './marking';
import { describeFinished, findObjection, type Objection } from './objections';
import { EVERYWHERE, normalizeId } from './scopes';
import { checkFailures, findOwnStanding, findStandings, readClaimStandings } from './standings';

const LONGEST_REASON = 1000;

/**
 * Extends a claim, unless its task may no longer be worked on. `onExtended` is called as soon as the
 * store has extended it, before the task is read.
 */
export async function renewClaim(
  context: FleetContext,
  id: string,
  owner: string,
  ttlSeconds: number,
  onExtended?: () => void,
): Promise<{ claims: Claim[] }> {
  const { claims } = context;
  const named = await findClaim(context, id, owner);
  // Renewing comes first, and goes on during the check, since a short lease could run out while a source is read.
  const meanwhile = Math.max(ttlSeconds, SHORTEST_CLAIM_SECONDS);
  const held = named && (await extendClaim(claims, named, meanwhile));
  if (!held) throw await explainEnded(context, id, owner);
  onExtended?.();
  const renewals = keepAlive(claims, held, meanwhile);
  const objection = await findObjection(context, held, { isThorough: true }).finally(() =>
    clearInterval(renewals),
  );
  if (objection?.ends === false) await extendClaim(claims, held, countSecondsLeft(named));
  if (objection) throw await uphold(context, held, objection);
  const renewed = await extendClaim(claims, held, ttlSeconds);
  if (!renewed) throw await explainEnded(context, id, owner);
  await claims.activity.log(renewed, 'renewed', { until: renewed.expiresAt });
  return { claims: [toPublicClaim(renewed)] };
}

/** Refuses as a renewal would, but extends and logs nothing, so that it can be asked often. */
export async function checkClaim(context: FleetContext, id: string, owner: string): Promise<void> {
  const held = await findClaim(context, id, owner);
  if (!held) throw await explainEnded(context, id, owner);
  const objection = await findObjection(context, held, { isThorough: false });
  if (objection) throw await uphold(context, held, objection);
}

/** A withdrawn task's claim ends as a release, since it would otherwise expire and count against the task. */
async function uphold(
  { claims }: FleetContext,
  held: HeldClaim,
  { code, message, ends }: Objection,
): Promise<Refusal> {
  if (ends && (await endClaim(claims, held)))
    await claims.activity.log(held, 'released', { reason: message });
  return new Refusal(code, `${held.owner} must stop work on ${held.id}. ${message}`);
}

/** Another process may have ended the claim on seeing its task finished, and the owner is told that too. */
async function explainEnded(context: FleetContext, id: string, owner: string): Promise<Refusal> {
  const [standing] = await findStandings(context, [{ id }]);
  const isOver = standing?.state === 'finished';
  return holdsNone(owner, id, isOver ? ` ${describeFinished(standing.task)}` : '');
}

export interface Release {
  /** A reason here says that the work failed. */
  failed?: string | undefined;
  /** A task that failed rests for this many seconds. */
  retryIn?: number | undefined;
}

export interface Released extends Pick<Task, 'failures' | 'restingUntil' | 'parked'> {
  /** The list is always empty, and is here so that every claim command answers with the caller's `claims`. */
  claims: Claim[];
  released: Claim | null;
}

/** Gives a task back. A task that nobody holds is no error, since `done` has often released it. */
export async function releaseClaim(
  context: FleetContext,
  id: string,
  owner: string,
  { failed, retryIn }: Release = {},
): Promise<Released> {
  const { claims } = context;
  if (failed === undefined && retryIn !== undefined)
    throw new Refusal('invalid', 'A time to retry needs the reason for the failure too.');
  const named = await findClaim(context, id, owner);
  const isByAgent = context.actor.owner === owner || context.actor.via === 'mcp' || undefined;
  if (failed === undefined) {
    if (named) await markIfTicked(context, named);
    const isReleased = named && (await endClaim(claims, named));
    if (isReleased) await claims.activity.log(named, 'released', { isByAgent });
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
    freedAnswer: earlier?.freedAnswer,
    ...history,
  });
  const record = earlier?.record?.id === held.id ? undefined : earlier?.record;
  await claims.forgetFailures({ ...earlier, record });
  await claims.activity.log(held, 'failed', { reason, isByAgent });
  await endClaim(claims, held);
  return { claims: [], released: toPublicClaim(named), ...failureFields(history, Date.now()) };
}

/** An agent may tick its task by hand and then release it, and no other checkout must hand it out again. */
async function markIfTicked(context: FleetContext, held: HeldClaim): Promise<void> {
  if (held.scope === EVERYWHERE) return;
  // A short lease that ran out while the notes are read would count against the task.
  if (countSecondsLeft(held) < FENCE_SECONDS)
    await extendClaim(context.claims, held, FENCE_SECONDS);
  const standing = await findOwnStanding(context, held);
  if (standing?.state === 'finished') await markClaimFinished(context.claims, held, standing.task);
}

/** Makes a resting or parked task or an answered issue free, and forgets its failures. */
export async function retryTask(context: FleetContext, id: string): Promise<Change> {
  const typed = normalizeId(context.vaults, id);
  const freed = await retryAnswered(context, typed);
  if (freed) return freed;
  const named = (await checkFailures(context)).filter(
    ({ stored, ids }) =>
      stored.failures.length > 0 && [stored.id, ...ids].some((each) => isNamedBy(each, typed)),
  );
  const tasks = named.map(({ stored, task }) => task ?? stored);
  refuseSeveral('failed tasks', id, tasks);
  const [first] = named;
  if (!first) {
    context.claims.redisUse.checkAddress();
    const [standing] = await findStandings(context, [{ id }]);
    if (standing?.state === 'missing')
      throw new TaskRefusal(
        'not-found',
        `No task has the id ${shorten(id, 60)}.`,
        (name) => `${name(id)} was reworded, moved or deleted since it was listed.`,
      );
    return { changed: false, message: 'It has no failures', task: standing?.task, notices: [] };
  }
  for (const { stored } of named) await context.claims.forgetFailures(stored);
  await context.claims.activity.log(first.stored, 'retried');
  const { task } = first;
  const message = 'Free to be tried again';
  return { changed: true, message, task, tasks: task && [task], notices: [] };
}

function refuseSeveral(what: string, typed: string, named: Pick<Task, 'id' | 'vault'>[]): void {
  const ids = [...new Set(named.map(({ id }) => printId(id)))];
  if (new Set(named.map(({ vault }) => vault)).size > 1)
    throw new Refusal(
      'ambiguous',
      `${typed} is an id in several vaults. Give ${listInWords(ids, 'or')}.`,
    );
  if (named.some(({ id }) => id !== named[0]?.id))
    throw new Refusal(
      'ambiguous',
      `Several ${what} have an id that starts with ${typed}. Give more of it.`,
    );
}

const holdsNone = (owner: string, id: string, more = ''): Refusal =>
  new Refusal(
    'not-held',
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
  const isNamed = (...ids: string[]): boolean => ids.some((each) => isNamedBy(each, typed));
  let named = (await context.claims.list()).filter((each) => isNamed(each.id, ...each.former));
  if (named.length === 0)
    named = (await readClaimStandings(context))
      .filter(({ stored, ids, state }) => state !== 'finished' && isNamed(...ids, ...stored.former))
      .map(({ stored }) => stored);
  named = preferring(named, (each) => isNamed(each.id));
  refuseSeveral('claims', id, named);
  const [claim] = named;
  if (!claim) context.claims.redisUse.checkAddress();
  if (claim && claim.owner !== owner) throw heldByAnother(claim, owner);
  return claim;
}
