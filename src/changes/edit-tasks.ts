import type { Change } from '../core/answers';
import { withPassedDeadlines } from '../core/deadlines';
import { inApplyingOrder, type Edit } from '../core/edit';
import { refuseWrite } from '../core/failures';
import { refuseTask } from '../core/refusal';
import { readSource } from '../day/read';
import { ClaimsOnChange } from '../fleet/upkeep/bookkeeping';
import { mergePlans } from '../sources/contract/plan';
import type { ActionRequest } from './actions/action';
import { commit } from './commit';
import type { ChangeContext } from './context';
import { locateAll, parseRefs } from './locate';
import { locateRelatives, refuseApart } from './relatives';
import { rewordNextActions } from './reword-next-actions';

/** Edits tasks of any sources as one change, and brings their claims into line. */
export async function editTasks(
  context: ChangeContext,
  { ids = '', revisions }: ActionRequest,
  asked: Edit[],
): Promise<Change> {
  if (asked.length === 0) throw refuseWrite('invalid', 'Say what to change.');
  const clock = context.clock();
  const named = parseRefs(ids, revisions);
  const edits = inApplyingOrder(asked);
  const { status, note, isNoteCut } = edits.findLast((edit) => edit.kind === 'status') ?? {};
  const title = edits.find((edit) => edit.kind === 'title')?.title;
  const claims = new ClaimsOnChange(context, await context.claims.ownersIfKnown());
  const refs = named.map((ref) => claims.addTrace(ref));
  // A new title needs each vault's projects. Reading them while the tasks are located lets one scan
  // serve both.
  const [found, ...readings] = await Promise.all([
    locateAll(context, refs),
    ...(title === undefined ? [] : context.vaults.map((vault) => readSource(vault, { clock }))),
  ]);
  const awaited = edits.find((edit) => edit.kind === 'after')?.ids;
  if (awaited) {
    const { vault } = await locateRelatives(context, awaited);
    if ([...found.keys()].some((source) => source !== vault)) throw refuseApart();
  }
  const located = [...found.values()];
  const others = [...found].flatMap(([{ name }, each]) => (name === 'vault' ? [] : each));
  // A task of another app can be the next action of a project in any vault.
  const mayReword = others.length > 0 && title !== undefined;
  const touched = context.logs.filter(({ vault }) => vault && (mayReword || found.has(vault)));
  const { change, plan } = await commit(context, {
    logs: touched.length > 0 ? touched : context.logs.slice(0, 1),
    async plan({ vault }, read, earlier) {
      const plans = [];
      for (const each of [vault && found.get(vault), ...(earlier.length === 0 ? others : [])])
        if (each) plans.push(await each.plan(edits, read));
      const plan = mergePlans(plans);
      const reading = vault && readings[context.vaults.indexOf(vault)];
      if (!reading || title === undefined) return plan;
      return rewordNextActions(plan, earlier, { title, reading, today: clock.day }, read);
    },
    async review(plan) {
      // The user took the task back from the agent, who knows nothing of that.
      const cancelled = plan.tasks.find(({ before }) => before?.status === 'cancelled')?.before;
      if (context.actor.owner !== undefined && status === 'done' && cancelled)
        throw refuseTask(
          'changed',
          cancelled,
          'has been cancelled. To finish it anyway, name no owner. Nothing was written.',
        );
      await claims.fence(plan, located);
      return plan;
    },
  }).finally(() => claims.unfence());

  if (isNoteCut) change.notices.push('The note was over 8 KiB, so only its start was kept.');
  return claims.settle(withPassedDeadlines(change, edits, clock.day), plan, located, status, note);
}
