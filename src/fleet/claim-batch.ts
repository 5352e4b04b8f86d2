import { setTimeout as sleep } from 'node:timers/promises';
import type { Selection } from '../core/answers';
import type { Ranked } from '../core/rank';
import { Refusal } from '../core/refusal';
import { shorten } from '../core/words';
import type { FleetContext } from './ledger/context';
import { giveBack } from './upkeep/claim-copies';
import { keepAlive, SHORTEST_CLAIM_SECONDS } from './upkeep/timing';
import { updateTraces } from './upkeep/trace-updates';
import { markTickedClaims } from './upkeep/marking';
import type { ClaimRules } from './rules/claim-rules';
import type { HeldClaim } from './ledger/held';
import { answerClaim, type ClaimRequest, type Taken } from './claim-answers';
import { completeNotes } from '../day/show';
import type { DayView } from '../day/day-view';
import { readAgain, readAll, readEach, verifyTop, takeTop } from '../day/read';

const MOST_TRIES = 5;
/** Two batches that have stood in each other's way pause for up to this long, so that one goes first next time. */
const LONGEST_PAUSE_MS = 100;
const LONGEST_TITLE = 300;

/**
 * Serves the requests that arrived together. A batch takes each task first and confirms it
 * afterwards: whoever finishes a task does so before releasing it, so a read made while holding the
 * task cannot miss that. Nor can two batches that take a parent and its sub-task both miss the other's claim.
 */
export class ClaimBatch {
  private readonly won = new Map<ClaimRequest, Taken>();
  private readonly tries = new Map<string, number>();
  private readonly longestLimit: number;

  constructor(
    private readonly context: FleetContext,
    private readonly rules: ClaimRules,
    private readonly requests: ClaimRequest[],
  ) {
    this.longestLimit = requests.reduce((most, { limit }) => Math.max(most, limit), 0);
  }

  async run(): Promise<{ view: DayView; answerTo: (request: ClaimRequest) => Selection }> {
    try {
      const view = await this.serveAll();
      return {
        view,
        answerTo: (request) => answerClaim(view, this.rules, request, this.won.get(request)),
      };
    } catch (error) {
      // Every request gets this error. A claim whose owner never hears of it would run out, and count against its task.
      await Promise.allSettled([...this.won.values()].map(({ claim }) => this.takeBack(claim)));
      throw error;
    }
  }

  private async takeBack(claim: HeldClaim): Promise<void> {
    const { claims } = this.context;
    await giveBack(claims, claim);
    await claims.activity.log(claim, 'released', { reason: 'The request for it failed.' });
  }

  private async serveAll(): Promise<DayView> {
    const { context, requests } = this;
    // A vault that fails needs the user. Another source may come back by itself, which `retryAfter` says.
    let view = await (context.vaults.length > 0 ? readAll(context) : readEach(context));
    if (view.owners.problem)
      throw new Refusal('unavailable', `Nothing was claimed. ${view.owners.problem.message}`);
    await updateTraces(context.claims, view, view.owners.claims.values());
    await markTickedClaims(context.claims, view);
    const depth = requests.length - 1 + this.longestLimit;
    view = await verifyTop(view, (now) => this.listBest(now, (free) => takeTop(free, depth)));
    view = await this.serve(view);
    // A blocker may have been finished and released after its note was read, and then only seems to be nobody's.
    if (this.isLeftBlocked(view)) view = await this.serve(await readAgain(context, view));
    // An agent that wins a task is about to do it, and so gets its whole notes.
    for (const { ranked, ...rest } of this.won.values()) {
      const task = await completeNotes(view, ranked.candidate.task);
      const candidate = { ...ranked.candidate, task };
      this.won.set(rest.request, { ...rest, ranked: { ...ranked, candidate } });
    }
    return view;
  }

  private async serve(view: DayView): Promise<DayView> {
    while (this.hasOffers(view)) view = await this.runRound(view);
    return view;
  }

  /** Says whether an agent is about to be told that there is no work, while a match is blocked. */
  private isLeftBlocked(view: DayView): boolean {
    return this.listWaiting().some((request) => {
      const { passedOver, findRetryAfter } = this.rules.sort(view, request);
      return passedOver.some(({ reason }) => reason === 'blocked') && !findRetryAfter();
    });
  }

  private listWaiting(): ClaimRequest[] {
    return this.requests.filter((request) => !this.won.has(request));
  }

  private listBest(view: DayView, pick: (free: Ranked[]) => Ranked[]): Ranked[] {
    return this.requests.flatMap((request) => pick(this.rules.sort(view, request).free));
  }

  private hasOffers(view: DayView): boolean {
    return this.listWaiting().some((request) =>
      this.rules.sort(view, request).free.some((offer) => this.mayTry(offer)),
    );
  }

  private mayTry({ candidate }: Ranked): boolean {
    return (this.tries.get(candidate.task.id) ?? 0) < MOST_TRIES;
  }

  /** Takes a task for each request that has none, and gives back those that a new read does not confirm. */
  private async runRound(view: DayView): Promise<DayView> {
    const { claims } = this.context;
    const taken: Taken[] = [];
    const renewals: NodeJS.Timeout[] = [];
    try {
      for await (const each of this.takeOffers(view)) {
        taken.push(each);
        renewals.push(keepAlive(claims, each.claim, countSecondsToConfirm(each.request)));
      }
      if (taken.length > 0) {
        const tasks = taken.map(({ ranked }) => ranked.candidate.task);
        const toCheck = this.context.connections.verify ? tasks : [];
        view = (await readAgain(this.context, view, toCheck)).with({
          owners: await claims.owners(),
        });
        const confirmed = this.listConfirmed(view, taken);
        view = await verifyTop(view, (now) =>
          this.listBest(now, (free) => free.slice(0, this.longestLimit - 1)),
        );
        renewals.forEach(clearInterval);
        for (const each of confirmed) await this.handOut(each);
        if (taken.every(({ request }) => this.won.has(request))) return view;
      }
    } finally {
      renewals.forEach(clearInterval);
      const unconfirmed = taken.filter(({ request }) => !this.won.has(request));
      await Promise.all(unconfirmed.map(({ claim }) => giveBack(claims, claim)));
    }
    // Of two batches that gave way to each other, the later to release finds the family free.
    if (taken.length > 0) await sleep(Math.random() * LONGEST_PAUSE_MS);
    return view.with({ owners: await claims.owners() });
  }

  /** A task that was tried is held now, by this batch or another, so its family is not tried. */
  private async *takeOffers(view: DayView): AsyncGenerator<Taken> {
    const tried = new Set<string>();
    const families = this.rules.startFamilies(view);
    for (const request of this.listWaiting())
      for (const ranked of this.rules.sort(view, request).free) {
        const { candidate } = ranked;
        if (tried.has(candidate.task.id) || !this.mayTry(ranked) || families.isRelated(candidate))
          continue;
        tried.add(candidate.task.id);
        families.add(candidate);
        const claim = await this.take(view, ranked, request);
        if (!claim) continue;
        yield { request, ranked, claim };
        break;
      }
  }

  /** Keeps the tasks that are still free in a read that began after they were taken. */
  private listConfirmed(view: DayView, taken: Taken[]): Taken[] {
    // The batch's own claims are left out, so a claim that still shows on a task is somebody
    // else's, under another of the task's ids.
    const others = omitClaims(view, taken);
    const families = this.rules.startFamilies(others);
    return taken.flatMap((each) => {
      const { free } = this.rules.sort(others, each.request);
      const ranked = free.find(({ candidate }) => candidate.task.id === each.claim.id);
      // A lower score means that the check changed the ranking, so another task may now be the best.
      if (!ranked || ranked.score < each.ranked.score || families.isRelated(ranked.candidate))
        return [];
      families.add(ranked.candidate);
      return { ...each, ranked };
    });
  }

  private take(view: DayView, offer: Ranked, asked: ClaimRequest): Promise<HeldClaim | undefined> {
    const { task, allIds = [] } = offer.candidate;
    const { failed } = view.followedOwners();
    this.tries.set(task.id, (this.tries.get(task.id) ?? 0) + 1);
    return this.context.claims.take(task, asked.owner, countSecondsToConfirm(asked), {
      trace: view.vaults.map((vault) => vault.trace(task)).find(Boolean),
      title: shorten(task.title, LONGEST_TITLE),
      since: new Date().toISOString(),
      failedAs: [task.id, ...allIds].map((id) => failed.get(id)?.id).find(Boolean),
    });
  }

  /** Gives a confirmed task to its owner, whose time starts only now. */
  private async handOut({ request, ranked, claim }: Taken): Promise<void> {
    const { claims } = this.context;
    const expiresAt = await claims.renew(claim, claim.owner, request.ttlSeconds);
    if (!expiresAt) return;
    claims.redisUse.record();
    await claims.marks.removeOnHandOut(claim);
    await claims.activity.log(claim, 'claimed', { until: expiresAt });
    this.won.set(request, { request, ranked, claim: { ...claim, expiresAt } });
  }
}

const countSecondsToConfirm = ({ ttlSeconds }: ClaimRequest): number =>
  Math.max(ttlSeconds, SHORTEST_CLAIM_SECONDS);

function omitClaims(view: DayView, taken: Taken[]): DayView {
  const claims = new Map(view.owners.claims);
  for (const { claim } of taken) claims.delete(claim.id);
  return view.with({ owners: { ...view.owners, claims } });
}
