import type { ActionRequest } from './actions/action';
import type { Change } from '../core/answers';
import { withPassedDeadlines } from '../core/deadlines';
import { inApplyingOrder, type Edit, type TaskRef } from '../core/edit';
import { Refusal, refuseTask, TaskRefusal } from '../core/refusal';
import { SHORTEST_ID } from '../core/address';
import { shorten } from '../core/words';
import { SOURCES } from '../sources';
import { mergePlans } from '../sources/contract/plan';
import type { Located } from '../sources/contract/source';
import { couldBeVaultId } from '../vault';
import type { ChangeContext } from './context';
import { commit } from './commit';
import { ClaimsOnChange } from '../fleet/bookkeeping';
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
  context: ChangeContext,
  { ids = '', revisions }: Omit<ActionRequest, 'action'>,
  asked: Edit[],
): Promise<Change> {
  if (asked.length === 0) throw new Refusal('Say what to change. Nothing was written.');
  const { owner } = context.actor;
  const named = refsOf(ids, revisions);
  const edits = inApplyingOrder(asked);
  const status = edits.findLast((edit) => edit.kind === 'status')?.status;
  const claims = await ClaimsOnChange.open(context, context.actor);
  const refs = named.map((ref) => claims.addTrace(ref));
  // Both are asked for at once, so that the vault is scanned once for the two.
  const [located, withNextActions] = await Promise.all([
    locateAll(context, refs),
    prepareRewording(context, edits),
  ]);
  const { change, plan } = await commit(context, async (read) => {
    const plans = [];
    for (const each of located) plans.push(await each.plan(edits, read));
    const plan = await withNextActions(mergePlans(plans), read);
    // The user took it back from the agent, who knows nothing of that.
    const cancelled = plan.tasks.find(({ before }) => before?.status === 'cancelled')?.before;
    if (owner !== undefined && status === 'done' && cancelled)
      throw refuseTask(
        cancelled,
        'has been cancelled. To finish it anyway, name no owner. Nothing was written.',
      );
    await claims.fence(plan, located);
    return plan;
  }).finally(() => claims.unfence());

  return claims.settle(
    withPassedDeadlines(change, edits, context.clock().day),
    plan,
    located,
    status,
  );
}

/** Asks each source about the ids that no earlier one knew. Refuses unless all are found. */
async function locateAll(context: ChangeContext, refs: TaskRef[]): Promise<Located[]> {
  const clock = context.clock();
  const all: Located[] = [];
  let left = refs;
  for (const source of context.sources) {
    if (left.length === 0) break;
    const located = await source.locate(left, clock);
    const refusal = located.tasks.find((task) => task instanceof Refusal);
    if (refusal) throw refusal;
    if (located.tasks.some(Boolean)) all.push(located);
    context.observer?.onLocate?.(idsLocated(left, located));
    left = left.filter((_, index) => !located.tasks[index]);
  }
  if (left[0]) throw notTurnedOn(context, left[0].id) ?? noSuchTask(left[0].id);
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

function notTurnedOn({ sources }: ChangeContext, id: string): Refusal | undefined {
  const row = couldBeVaultId(id) ? undefined : SOURCES.find((each) => each.owns(id));
  if (!row || sources.some(({ name }) => name === row.name)) return undefined;
  return new TaskRefusal(
    `No task has the id ${shorten(id, 60)}. It may be from ${row.title}, which is not turned on. Nothing was written.`,
    (name) => `${name(id)} is from ${row.title}, which is not turned on. Nothing was written.`,
  );
}
