import type { Claim, Selection } from '../core/answers';
import { tasksOf } from '../core/lists';
import { isInHand, type Ranked } from '../core/rank';
import { Refusal } from '../core/refusal';
import { answersTo, isFinished, type Task } from '../core/task';
import { isVaultReading } from '../sources/vault';
import { idOf } from '../sources/vault/tasks';
import type { App } from './app';
import { look, readSource, shortlist, topOf, verifyTop, type Picture } from './picture';
import { selectionOf } from './select';

/** Long enough for the checks that follow taking a task, however short a lease was asked for. */
const CONFIRMING_SECONDS = 30;
const MOST_TRIES = 5;

/**
 * Takes the best task that nobody holds. It takes first and confirms afterwards: whoever finishes
 * a task does so before releasing it, so a read made while holding it cannot miss that.
 */
export async function claimNext(
  app: App,
  owner: string,
  ttlSeconds: number,
  limit: number,
): Promise<Selection> {
  let picture = await look(app);
  if (picture.owners.problem) throw new Refusal(`Nothing was claimed. ${picture.owners.problem}`);
  picture = await verifyTop(picture, topOf(limit));

  const tries = new Map<string, number>();
  const free = (now: Picture): Ranked[] =>
    shortlist(now).filter((ranked) => !whyUnclaimable(ranked, now, app));
  const isWorthTrying = ({ candidate }: Ranked): boolean =>
    (tries.get(candidate.task.id) ?? 0) < MOST_TRIES;

  for (let best; (best = free(picture).find(isWorthTrying));) {
    const { task } = best.candidate;
    const isIt = ({ candidate }: Ranked): boolean => candidate.task.id === task.id;
    tries.set(task.id, (tries.get(task.id) ?? 0) + 1);
    if (!(await app.claims.take(task, owner, Math.max(ttlSeconds, CONFIRMING_SECONDS)))) {
      picture = { ...picture, owners: await app.claims.owners() };
      continue;
    }
    picture = await confirm(app, picture, task);
    const confirmed = free(picture).find(isIt);
    // A lower score means that the check changed the ranking, so another task may now be the best.
    if (confirmed && confirmed.score >= best.score) {
      const runnersUp = (now: Picture): Ranked[] =>
        free(now)
          .filter((each) => !isIt(each))
          .slice(0, limit - 1);
      picture = await verifyTop(picture, runnersUp);
      const claim = await app.claims.keep(task, owner, ttlSeconds);
      if (claim)
        return answer(app, picture, [held(confirmed, claim), ...runnersUp(picture)], claim);
    }
    await app.claims.drop(task, owner);
  }
  return answer(app, picture, [], null);
}

/** The live claims, less those on tasks that were finished outside Freshlist, which it releases. */
export async function listClaims(app: App): Promise<Claim[]> {
  const claims = await app.claims.list();
  if (claims.length === 0) return claims;
  const finished = await finishedAmong(app, new Set(claims.map(({ id }) => id)));
  for (const claim of claims)
    if (finished.has(claim.id)) await app.claims.release(claim.id, claim.owner);
  return claims.filter(({ id }) => !finished.has(id));
}

/** An agent that renews learns in this way that somebody has ticked its task by hand. */
export async function renewClaim(
  app: App,
  id: string,
  owner: string,
  ttlSeconds: number,
): Promise<Claim> {
  const claim = await app.claims.renew(id, owner, ttlSeconds);
  if ((await listClaims(app)).some((each) => answersTo(each.id, id))) return claim;
  throw new Refusal(
    `${owner} no longer holds ${id}: the task is finished, or the claim has expired.`,
  );
}

async function finishedAmong(app: App, ids: Set<string>): Promise<Set<string>> {
  const clock = app.clock();
  const cheap = app.sources.filter(({ restMs }) => restMs === undefined);
  const readings = await Promise.all(cheap.map((source) => readSource(source, { clock })));
  const finished = [
    ...readings.flatMap((reading) => tasksOf(reading.lists(clock.day).logbook)).map(({ id }) => id),
    // A line that was ticked with no date is finished without being in any Logbook.
    ...(readings.find(isVaultReading)?.contents.notes ?? []).flatMap(({ path, entries }) =>
      entries
        .filter((entry) => isFinished(entry) && !entry.doneOn)
        .map((entry) => idOf(path, entry)),
    ),
  ];
  return new Set(finished.filter((id) => ids.has(id)));
}

/** Reads the cheap sources and the owners again, and asks the expensive source about this task alone. */
async function confirm(app: App, picture: Picture, task: Task): Promise<Picture> {
  const readings = await Promise.all(
    picture.readings.map(async (reading) => {
      const source = app.sources.find(({ name }) => name === reading.status.name);
      if (source && source.restMs === undefined)
        return readSource(source, { clock: picture.clock });
      const isChecked = reading.status.name === task.source && isVerifying(app);
      return isChecked && reading.verify ? reading.verify([task.id], { forClaim: true }) : reading;
    }),
  );
  // Any claim that still shows on the task is then somebody else's, under another of its ids.
  const owners = await app.claims.owners();
  owners.claims.delete(task.id);
  return { ...picture, readings, owners };
}

const isVerifying = ({ connections }: App): boolean => connections.github?.verify !== false;

/** A reply is how work on an issue ends, so one that is in hand is not handed out again. */
function whyUnclaimable({ candidate }: Ranked, { clock }: Picture, app: App): string | undefined {
  if (candidate.task.kind === 'note') return 'inbox-note';
  if (isInHand(candidate, clock)) return 'in-hand';
  return candidate.doubt === 'unverifiable' && isVerifying(app) ? 'unverified' : undefined;
}

function held(ranked: Ranked, { owner, expiresAt }: Claim): Ranked {
  const task = { ...ranked.candidate.task, claimedBy: owner, claimedUntil: expiresAt };
  return { ...ranked, candidate: { ...ranked.candidate, task } };
}

function answer(app: App, picture: Picture, top: Ranked[], claim: Claim | null): Selection {
  const passedOver = shortlist(picture).flatMap(
    (ranked) => whyUnclaimable(ranked, picture, app) ?? [],
  );
  return {
    claim,
    ...selectionOf(
      picture,
      top,
      passedOver.map((reason) => ({ reason })),
    ),
  };
}
