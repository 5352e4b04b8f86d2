import type { Claim, Selection } from '../core/answers';
import { countReasons } from '../core/pool';
import { isInHand, toSuggestion, type Ranked } from '../core/rank';
import { Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import type { App } from './app';
import {
  VERIFIED_TOP,
  look,
  poolOf,
  readSource,
  shortlist,
  statusesOf,
  takenAs,
  verifyTop,
  withOwner,
  type Picture,
} from './picture';

/** Long enough for the checks that follow taking a task, however short a lease was asked for. */
const CONFIRMING_SECONDS = 30;
const MOST_TRIES = 5;

/** The best tasks to do now, verified. */
export async function select(app: App, limit: number): Promise<Selection> {
  const picture = await verifyTop(await look(app), Math.max(limit, VERIFIED_TOP));
  return selectionOf(picture, shortlist(picture).slice(0, limit), []);
}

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
  picture = await verifyTop(picture, Math.max(limit, VERIFIED_TOP));

  const tries = new Map<string, number>();
  const free = (): Ranked[] =>
    shortlist(picture).filter((ranked) => !whyUnclaimable(ranked, picture, app));
  const idOf = ({ candidate }: Ranked): string => candidate.task.id;

  for (let best; (best = free().find((each) => (tries.get(idOf(each)) ?? 0) < MOST_TRIES));) {
    const { task } = best.candidate;
    tries.set(task.id, (tries.get(task.id) ?? 0) + 1);
    if (!(await app.claims.take(task, owner, Math.max(ttlSeconds, CONFIRMING_SECONDS)))) {
      picture = { ...picture, owners: await app.claims.owners() };
      continue;
    }
    picture = await confirm(app, picture, task);
    const confirmed = free().find((each) => idOf(each) === task.id);
    // A lower score means that the check changed the ranking, so another task may now be the best.
    if (confirmed && confirmed.score >= best.score) {
      picture = await verifyTop(picture, limit);
      const claim = await app.claims.keep(task, owner, ttlSeconds);
      const others = free().filter((each) => idOf(each) !== task.id);
      if (claim) return claimed(app, picture, [confirmed, ...others].slice(0, limit), claim);
    }
    await app.claims.drop(task, owner);
  }
  return claimed(app, picture, [], null);
}

/** Reads the cheap sources again, and asks the expensive one about this task alone. */
async function confirm(app: App, picture: Picture, task: Task): Promise<Picture> {
  const readings = await Promise.all(
    picture.readings.map(async (reading) => {
      const source = app.sources.find(({ name }) => name === reading.status.name);
      if (source && source.restMs === undefined)
        return readSource(source, { clock: picture.clock });
      const isChecked = reading.status.name === task.source && app.connections.github?.verify;
      return isChecked && reading.verify ? reading.verify([task.id], { forClaim: true }) : reading;
    }),
  );
  return { ...picture, readings };
}

/** A reply is how work on an issue ends, so one that is in hand is not handed out again. */
function whyUnclaimable(
  { candidate }: Ranked,
  { clock }: Picture,
  { connections }: App,
): string | undefined {
  if (candidate.task.kind === 'note') return 'inbox-note';
  if (isInHand(candidate, clock)) return 'in-hand';
  return candidate.doubt === 'unverifiable' && connections.github?.verify
    ? 'unverified'
    : undefined;
}

function claimed(app: App, picture: Picture, top: Ranked[], claim: Claim | null): Selection {
  const passedOver = shortlist(picture).flatMap(
    (ranked) => whyUnclaimable(ranked, picture, app) ?? [],
  );
  const { suggestions, ...rest } = selectionOf(picture, top, passedOver);
  const claims = new Map(claim ? [[claim.id, claim]] : []);
  return {
    suggestions: suggestions.map((each) => ({ ...each, task: withOwner(each.task, { claims }) })),
    claim,
    ...rest,
  };
}

function selectionOf(picture: Picture, top: Ranked[], passedOver: string[]): Selection {
  const { today, inbox, omitted } = poolOf(picture);
  const taken = [...today, ...inbox].flatMap(({ task }) => takenAs(task, picture.owners) ?? []);
  return {
    suggestions: top.map(toSuggestion),
    omitted: countReasons([...omitted, ...[...taken, ...passedOver].map((reason) => ({ reason }))]),
    sources: statusesOf(picture),
  };
}
