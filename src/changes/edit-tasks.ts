import type { ActionRequest } from './actions/action';
import type { Change } from '../core/answers';
import { withPassedDeadlines } from '../core/deadlines';
import { inApplyingOrder, type Edit, type TaskRef } from '../core/edit';
import { Refusal, refuseTask, TaskRefusal } from '../core/refusal';
import { answersTo, SHORTEST_ID } from '../core/task';
import { shorten } from '../core/words';
import { SOURCES } from '../sources';
import { mergePlans, type Plan } from '../sources/contract/plan';
import type { Located } from '../sources/contract/source';
import { couldBeVaultId } from '../vault';
import type { App } from '../app/app';
import type { Claimable } from '../fleet/claims';
import { commit } from './commit';
import { Fence } from '../fleet/fence';
import { moveClaims, withClaimsUpdated } from '../fleet/follow-claims';
import { prepareRewording } from './reword-next-actions';

const MOST_IDS = 5000;

function refsOf(ids: string, revisions: string | undefined): TaskRef[] {
  const split = (list: string): string[] =>
    list
      .split(',')
      .map((each) => each.trim())
      .filter(Boolean);
  const [named, seen] = [split(ids), revisions === undefined ? undefined : split(revisions)];
  if (named.length === 0) throw noSuchTask(ids);
  if (named.length > MOST_IDS)
    throw new Refusal('One change takes up to 5,000 ids. Nothing was written.');
  if (seen && seen.length !== named.length)
    throw new Refusal('Give one revision for each id, in the same order. Nothing was written.');
  return named.map((id, index) => ({ id, revision: seen?.[index] }));
}

/** Edits tasks of any sources as one change, and brings their claims into line. */
export async function editTasks(
  app: App,
  { ids = '', revisions, owner }: Omit<ActionRequest, 'action'>,
  asked: Edit[],
): Promise<Change> {
  if (asked.length === 0) throw new Refusal('Say what to change. Nothing was written.');
  const named = refsOf(ids, revisions);
  const edits = inApplyingOrder(asked);
  const status = edits.findLast((edit) => edit.kind === 'status')?.status;
  const owners = await app.claims.ownersIfKnown();
  const claims = [...owners.claims.values()];
  const refs = named.map((ref) => ({
    ...ref,
    trace: claims.find(({ id }) => answersTo(id, ref.id))?.trace,
  }));
  // Both are asked for at once, so that the vault is scanned once for the two.
  const [located, withNextActions] = await Promise.all([
    locateAll(app, refs),
    prepareRewording(app, edits),
  ]);
  const fence = owner === undefined ? undefined : new Fence(app.claims, owner);
  const { change, plan } = await commit(app, async (read) => {
    const plans = [];
    for (const each of located) plans.push(await each.plan(edits, read));
    const plan = await withNextActions(mergePlans(plans), read);
    // The user took it back from the agent, who knows nothing of that.
    const cancelled = plan.tasks.find(({ before }) => before?.status === 'cancelled')?.before;
    if (fence && status === 'done' && cancelled)
      throw refuseTask(
        cancelled,
        'has been cancelled. To finish it anyway, name no owner. Nothing was written.',
      );
    await fence?.hold(touchedBy(plan), isOnTouched(plan, located));
    return plan;
  }).finally(() => fence?.end());

  return withClaimsUpdated(withPassedDeadlines(change, edits, app.clock().day), async () => {
    await moveClaims(app, plan.history.renamed);
    if (!status) return;
    if (status === 'open') return app.claims.follow(touchedBy(plan), status);
    const isOnOne = isOnTouched(plan, located);
    const ended = claims.filter(isOnOne);
    await app.claims.follow([...touchedBy(plan), ...ended], status);
    for (const failed of [...owners.failed.values()].filter(isOnOne))
      await app.claims.setFailures(failed, undefined);
    const unclaimed =
      owner !== undefined && ended.length === 0 && change.changed ? (change.tasks ?? []) : [];
    // An agent may finish its task without naming itself, but whoever cancels one unnamed is the user.
    const isHolders = owner !== undefined || status === 'done';
    for (const about of [
      ...ended.map((claim) => (isHolders ? claim : { ...claim, owner })),
      ...unclaimed.map((task) => ({ ...task, owner })),
    ])
      await app.claims.log(about, 'finished', {
        reason: status === 'cancelled' ? 'It was cancelled.' : undefined,
      });
  });
}

const touchedBy = ({ tasks, sameAs }: Plan): Claimable[] => [
  ...tasks.flatMap(({ before }) => before ?? []),
  ...sameAs,
];

/** Builds the function that says whether a claim is on a task that a plan changes, under any of its ids. */
function isOnTouched(plan: Plan, located: Located[]): (ref: TaskRef) => boolean {
  const touched = new Set(touchedBy(plan).map(({ id }) => id));
  return (ref) =>
    touched.has(ref.id) || located.some((each) => each.follow?.(ref).some((id) => touched.has(id)));
}

/** Asks each source about the ids that no earlier one knew. Refuses unless all are found. */
async function locateAll(app: App, refs: TaskRef[]): Promise<Located[]> {
  const clock = app.clock();
  const all: Located[] = [];
  let left = refs;
  for (const source of app.sources) {
    if (left.length === 0) break;
    const located = await source.locate(left, clock);
    const refusal = located.tasks.find((task) => task instanceof Refusal);
    if (refusal) throw refusal;
    if (located.tasks.some(Boolean)) all.push(located);
    app.observer?.onLocate(idsLocated(left, located));
    left = left.filter((_, index) => !located.tasks[index]);
  }
  if (left[0]) throw notTurnedOn(app, left[0].id) ?? noSuchTask(left[0].id);
  return all;
}

/** An edit goes to a task's latest rolled-over copy, so the id of that counts too. */
const idsLocated = (refs: TaskRef[], located: Located): Map<string, string[]> =>
  new Map(
    refs.flatMap((ref, index) => {
      const task = located.tasks[index];
      if (!task || task instanceof Refusal) return [];
      return [[ref.id, [task.id, ...(located.follow?.(ref) ?? [])]]];
    }),
  );

function noSuchTask(id: string): Refusal {
  const cause =
    id.length < SHORTEST_ID
      ? `Give at least ${SHORTEST_ID} of its characters.`
      : 'It may have been reworded, moved or deleted since it was listed.';
  return new TaskRefusal(
    `No task has the id ${shorten(id, 60)}. ${cause} Nothing was written.`,
    (name) =>
      `${name(id)} was reworded, moved or deleted since it was listed. Nothing was written.`,
  );
}

function notTurnedOn({ sources }: App, id: string): Refusal | undefined {
  const row = couldBeVaultId(id) ? undefined : SOURCES.find((each) => each.owns(id));
  if (!row || sources.some(({ name }) => name === row.name)) return undefined;
  return new TaskRefusal(
    `No task has the id ${shorten(id, 60)}. It may be from ${row.title}, which is not turned on. Nothing was written.`,
    (name) => `${name(id)} is from ${row.title}, which is not turned on. Nothing was written.`,
  );
}
