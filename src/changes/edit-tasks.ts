import type { ActionRequest } from './actions/action';
import type { Change } from '../core/answers';
import { withPassedDeadlines } from '../core/deadlines';
import { inApplyingOrder, type Edit, type TaskRef } from '../core/edit';
import { Refusal, refuseTask, TaskRefusal } from '../core/refusal';
import { parseId, SHORTEST_ID } from '../core/address';
import type { Task } from '../core/task';
import { listInWords, shorten } from '../core/words';
import { printId, SOURCES } from '../sources';
import { mergePlans } from '../sources/contract/plan';
import type { Located, Source } from '../sources/contract/source';
import { couldBeVaultId } from '../vault';
import type { ChangeContext } from './context';
import { commit } from './commit';
import { ClaimsOnChange } from '../fleet/bookkeeping';
import { prepareRewordings } from './reword-next-actions';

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
  const claims = await ClaimsOnChange.open(context);
  const refs = named.map((ref) => claims.addTrace(ref));
  // Both are asked for at once, so that each vault is scanned once for the two.
  const [found, rewordings] = await Promise.all([
    locateAll(context, refs),
    prepareRewordings(context, edits),
  ]);
  const located = [...found.values()];
  const others = [...found].flatMap(([{ name }, each]) => (name === 'vault' ? [] : each));
  // A task of another app can be the next action of a project in any vault.
  const mayReword = others.length > 0 && rewordings.size > 0;
  const touched = context.logs.filter(({ vault }) => vault && (mayReword || found.has(vault)));
  const { change, plan } = await commit(context, {
    logs: touched.length > 0 ? touched : context.logs.slice(0, 1),
    async plan({ vault }, read, earlier) {
      const plans = [];
      for (const each of [vault && found.get(vault), ...(earlier.length === 0 ? others : [])])
        if (each) plans.push(await each.plan(edits, read));
      const plan = mergePlans(plans);
      return (vault && rewordings.get(vault)?.(plan, earlier, read)) ?? plan;
    },
    async review(plan) {
      // The user took the task back from the agent, who knows nothing of that.
      const cancelled = plan.tasks.find(({ before }) => before?.status === 'cancelled')?.before;
      if (owner !== undefined && status === 'done' && cancelled)
        throw refuseTask(
          cancelled,
          'has been cancelled. To finish it anyway, name no owner. Nothing was written.',
        );
      await claims.fence(plan, located);
      return plan;
    },
  }).finally(() => claims.unfence());

  return claims.settle(
    withPassedDeadlines(change, edits, context.clock().day),
    plan,
    located,
    status,
  );
}

/** Asks each vault about every id, and other sources about those that are left. Refuses unless each id means one task. */
async function locateAll(context: ChangeContext, refs: TaskRef[]): Promise<Map<Source, Located>> {
  const clock = context.clock();
  const found = new Map<Source, Located>();
  const meant = new Map<TaskRef, Task>();
  for (const source of context.sources) {
    const asked = source.name === 'vault' ? refs : refs.filter((ref) => !meant.has(ref));
    if (asked.length === 0) break;
    const located = await source.locate(asked, clock);
    const named = new Map<string, string[]>();
    for (const [index, ref] of asked.entries()) {
      const [task, rival] = [located.tasks[index], meant.get(ref)];
      if (task instanceof Refusal) throw task;
      if (!task) continue;
      if (rival) throw refuseTwoTasks(ref.id, [rival, task]);
      meant.set(ref, task);
      found.set(source, located);
      // An edit goes to a task's latest rolled-over copy, so the id of that copy counts too.
      named.set(ref.id, [task.id, ...(located.follow?.(ref) ?? [])]);
    }
    context.observer?.onLocate?.(named);
  }
  const lost = refs.find((ref) => !meant.has(ref));
  if (lost) throw notTurnedOn(context, lost.id) ?? noSuchTask(lost.id);
  return found;
}

function refuseTwoTasks(id: string, tasks: Task[]): Refusal {
  const choices = tasks.map((task) => `${printId(task.id)} in "${task.vault ?? ''}"`);
  return new Refusal(
    `The id ${id} could mean ${listInWords(choices, 'or')}. Give one of those ids. Nothing was written.`,
  );
}

function noSuchTask(id: string): Refusal {
  const cause =
    parseId(id).local.length < SHORTEST_ID
      ? `Give at least ${SHORTEST_ID} of its characters.`
      : 'It may have been reworded, moved or deleted since it was listed.';
  return new TaskRefusal(
    `No task has the id ${shorten(id, 60)}. ${cause} Nothing was written.`,
    (name) =>
      `${name(id)} was reworded, moved or deleted since it was listed. Nothing was written.`,
  );
}

function notTurnedOn({ sources, vaults }: ChangeContext, id: string): Refusal | undefined {
  const { tag } = parseId(id);
  if (tag !== undefined && !vaults.some((vault) => vault.toLocalId(id)))
    return new Refusal(
      `The id ${shorten(id, 60)} is not of a vault that is open. Nothing was written.`,
    );
  const row = couldBeVaultId(id) ? undefined : SOURCES.find((each) => each.owns(id));
  if (!row || sources.some(({ name }) => name === row.name)) return undefined;
  return new TaskRefusal(
    `No task has the id ${shorten(id, 60)}. It may be from ${row.title}, which is not turned on. Nothing was written.`,
    (name) => `${name(id)} is from ${row.title}, which is not turned on. Nothing was written.`,
  );
}
