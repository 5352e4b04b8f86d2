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
import { type App, vaultOf } from '../app/app';
import { commit } from './commit';
import { editTasks } from './edit-tasks';
import { settleClaims } from '../fleet/bookkeeping';

/** Runs an action: it plans, commits the plan, and answers with the receipt. */
export async function perform(app: App, request: ActionRequest): Promise<Change> {
  const { values = {} } = request;
  const action = ACTIONS.find(({ name }) => name === request.action);
  if (!action) throw new Refusal(`There is no action named ${request.action}.`);
  const clock = app.clock();
  if (action.kind === 'task') return editTasks(app, request, action.plan(values, clock));
  const taker = action.newTask && (await sourceForNewTask(app, values.to));
  if (taker && action.newTask) return addTo(app, taker, action.newTask(values, clock));

  const planners: MakePlan[] = [];
  for (const each of request.projects?.map((name) => ({ ...values, name })) ?? [values])
    planners.push(await action.plan(each, vaultOf(app).planner, clock));
  const { change, plan } = await commit(app, async (read) => {
    const plans = await Promise.all(planners.map((makePlan) => makePlan(read)));
    const merged = mergePlans(plans);
    return plans.length > 1 && !isEmptyPlan(merged)
      ? {
          ...merged,
          message: `Updated ${count(plans.filter((each) => !isEmptyPlan(each)).length, 'project')}`,
        }
      : merged;
  });
  return settleClaims(app, change, { renamed: plan.history.renamed });
}

/** The source that was named; or with no vault to speak of, the one that takes new tasks. */
async function sourceForNewTask(app: App, to: string | undefined): Promise<SourceRow | undefined> {
  const { vault, connections } = app;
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
    app.clock().day,
  );
  if (found?.projects.some(({ name }) => name.toLowerCase() === named.name)) return undefined;
  throw new Refusal(`${named.title} is not turned on. Nothing was added.`);
}

async function addTo(
  app: App,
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
    await commit(app, () =>
      Promise.resolve(planOf({ message: `Added to ${title}`, steps: [step] })),
    )
  ).change;
}

export async function createConfiguration(app: App): Promise<Change> {
  return (await commit(app, vaultOf(app).planner.configuration())).change;
}
