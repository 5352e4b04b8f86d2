import { ACTIONS } from './actions';
import type { ActionRequest } from './actions/action';
import type { Change } from '../core/answers';
import { Refusal } from '../core/refusal';
import { checkText, oneLine } from '../core/text';
import { count } from '../core/words';
import { SOURCES } from '../sources';
import {
  isEmptyPlan,
  type MakePlan,
  mergePlans,
  type Patch,
  planOf,
} from '../sources/contract/plan';
import type { SourceRow } from '../sources/contract/row';
import { chooseVault } from '../day/context';
import { actAs, type ChangeContext } from './context';
import { commit } from './commit';
import { editTasks } from './edit-tasks';
import { settleClaims } from '../fleet/bookkeeping';

/** Runs an action: it plans, commits the plan, and answers with the receipt. */
export async function perform(given: ChangeContext, request: ActionRequest): Promise<Change> {
  const context = actAs(given, request.owner);
  const { values = {} } = request;
  const action = ACTIONS.find(({ name }) => name === request.action);
  if (!action) throw new Refusal(`There is no action named ${request.action}.`);
  const clock = context.clock();
  if (action.kind === 'task') return editTasks(context, request, action.plan(values, clock));
  const taker = action.newTask && (await sourceForNewTask(context, values.to));
  if (taker && action.newTask) return addTo(context, taker, action.newTask(values, clock));

  const planners: MakePlan[] = [];
  for (const each of request.projects?.map((name) => ({ ...values, name })) ?? [values])
    planners.push(await action.plan(each, chooseVault(context).planner, clock));
  const { change, plan } = await commit(context, async (read) => {
    const plans = await Promise.all(planners.map((makePlan) => makePlan(read)));
    const merged = mergePlans(plans);
    return plans.length > 1 && !isEmptyPlan(merged)
      ? {
          ...merged,
          message: `Updated ${count(plans.filter((each) => !isEmptyPlan(each)).length, 'project')}`,
        }
      : merged;
  });
  return settleClaims(context, change, { renamed: plan.history.renamed });
}

/** The source that was named; or with no vault to speak of, the one that takes new tasks. */
async function sourceForNewTask(
  context: ChangeContext,
  to: string | undefined,
): Promise<SourceRow | undefined> {
  const {
    vaults: [vault],
    connections,
  } = context;
  const takers = SOURCES.filter(({ takesNewTasks }) => takesNewTasks);
  const isOn = ({ name }: SourceRow): boolean => connections.sources[name] !== undefined;
  if (to === undefined) {
    const taker = takers.find(isOn);
    return taker && (!vault || (connections.isVaultUnnamed && !(await vault.hasDailyNotes())))
      ? taker
      : undefined;
  }
  const named = takers.find(({ name }) => name === to.trim().toLowerCase());
  if (!named || isOn(named)) return named;
  const found = await vault?.lookUpProjects(
    { isNamed: () => false, choose: () => [] },
    context.clock().day,
  );
  if (found?.projects.some(({ name }) => name.toLowerCase() === named.name)) return undefined;
  throw new Refusal(`${named.title} is not turned on. Nothing was added.`);
}

async function addTo(
  context: ChangeContext,
  { name, title }: SourceRow,
  { title: text = '', ...fields }: Patch,
): Promise<Change> {
  checkText(text + (fields.notes ?? ''));
  const step = {
    source: name,
    id: '',
    edit: { exists: true, title: oneLine(text), ...fields },
    inverse: { exists: false },
  };
  return (
    await commit(context, () =>
      Promise.resolve(planOf({ message: `Added to ${title}`, steps: [step] })),
    )
  ).change;
}

export async function createConfiguration(context: ChangeContext): Promise<Change> {
  return (await commit(context, chooseVault(context).planner.configuration())).change;
}
