import type { Change } from '../core/answers';
import { Refusal } from '../core/refusal';
import { checkText, oneLine } from '../core/text';
import { count } from '../core/words';
import { chooseVault } from '../day/context';
import { settleClaims } from '../fleet/bookkeeping';
import { SOURCES } from '../sources';
import { isEmptyPlan, mergePlans, planOf, type Patch, type Plan } from '../sources/contract/plan';
import type { SourceRow } from '../sources/contract/row';
import { ACTIONS } from './actions';
import type { ActionRequest } from './actions/action';
import { update } from './actions/update';
import { commit } from './commit';
import { actAs, type ChangeContext } from './context';
import { editTasks } from './edit-tasks';
import { OWN_FILE_ACTIONS } from './own-files';

const EVERY_ACTION = [...ACTIONS, update, ...OWN_FILE_ACTIONS];

/** Runs an action: it plans, commits the plan, and answers with the receipt. Every change starts here. */
export async function perform(given: ChangeContext, request: ActionRequest): Promise<Change> {
  const context = actAs(given, request.owner);
  const { values = {} } = request;
  const action = EVERY_ACTION.find(({ name }) => name === request.action);
  if (!action) throw new Refusal(`There is no action named ${request.action}.`);
  const clock = context.clock();
  if (action.kind === 'task') return editTasks(context, request, action.plan(values, clock));

  const taker = action.newTask && (await chooseTaker(context, values.to));
  if (taker && action.newTask) {
    const plan = planNewTask(taker, action.newTask(values, clock));
    return (await commit(context, () => Promise.resolve(plan))).change;
  }

  const subjects = request.projects?.map((name) => ({ ...values, name })) ?? [values];
  const planners = await Promise.all(
    subjects.map(async (each) => action.plan(each, chooseVault(context), clock)),
  );
  const { change, plan } = await commit(context, async (read) => {
    const plans = await Promise.all(planners.map((makePlan) => makePlan(read)));
    const { length } = plans.filter((each) => !isEmptyPlan(each));
    const message = `Updated ${count(length, 'project')}`;
    return { ...mergePlans(plans), ...(plans.length > 1 && length > 0 && { message }) };
  });
  return settleClaims(context, change, { renamed: plan.history.renamed });
}

/** Finds the other app that a new task goes to: the one named, or with no vault to speak of, one that is on. */
async function chooseTaker(context: ChangeContext, to?: string): Promise<SourceRow | undefined> {
  const [vault] = context.vaults;
  const takers = SOURCES.filter(({ takesNewTasks }) => takesNewTasks);
  const isOn = (row: SourceRow): boolean => context.sources.some(({ name }) => name === row.name);
  if (to === undefined) {
    const taker = takers.find(isOn);
    if (!taker || !vault) return taker;
    return context.connections.isVaultUnnamed && !(await vault.hasDailyNotes()) ? taker : undefined;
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

function planNewTask(taker: SourceRow, { title = '', ...fields }: Patch): Plan {
  checkText(title + (fields.notes ?? ''));
  const edit = { exists: true, title: oneLine(title), ...fields };
  return planOf({
    message: `Added to ${taker.title}`,
    steps: [{ source: taker.name, id: '', edit, inverse: { exists: false } }],
  });
}
