import type { Change } from '../core/answers';
import { Refusal } from '../core/refusal';
import { checkText, oneLine } from '../core/text';
import { count } from '../core/words';
import { chooseVault } from '../day/context';
import { NO_OWNERS } from '../day/owners';
import { findProjectVault } from '../day/projects';
import { ClaimsOnChange, settleClaims } from '../fleet/upkeep/bookkeeping';
import { SOURCES } from '../sources';
import {
  mergePlans,
  createPlan,
  type MakePlan,
  type Patch,
  type Plan,
} from '../sources/contract/plan';
import type { SourceRow } from '../sources/contract/row';
import { checkVault, type Vault } from '../vault';
import { ACTIONS } from './actions';
import { namesProject, type ActionRequest } from './actions/action';
import { update } from './actions/update';
import { commit } from './commit';
import { actAs, type ChangeContext } from './context';
import { EDIT_NOTE, editNote } from './edit-note';
import { editTasks } from './edit-tasks';
import { labelRefusal } from './labels';
import { OWN_FILE_ACTIONS } from './own-files';
import { locateRelatives, refuseApart } from './relatives';

const EVERY_ACTION = [...ACTIONS, update, EDIT_NOTE, ...OWN_FILE_ACTIONS];

/** Plans an action and commits the plan. Every change starts here, so none lacks an author. */
export async function perform(given: ChangeContext, request: ActionRequest): Promise<Change> {
  const context = actAs(given, request.owner);
  const { values = {} } = request;
  const action = EVERY_ACTION.find(({ name }) => name === request.action);
  if (!action) throw new Refusal('invalid', `There is no action named ${request.action}.`);
  if (action.kind === 'note') return editNote(context, request);
  const clock = context.clock();
  if (action.kind === 'task') return editTasks(context, request, action.plan(values, clock));

  const named = request.vault === undefined ? undefined : chooseVault(context, request.vault);
  const ids = action.listRelatives?.(values) ?? [];
  const relatives = ids.length > 0 ? await locateRelatives(context, ids) : undefined;
  const home = relatives ? context.vaults.find((vault) => vault === relatives.vault) : named;
  if (named && named !== home) throw refuseApart();
  const taker = action.newTask && (await chooseTaker(context, home, values.to));
  if (taker && action.newTask) {
    const plan = planNewTask(taker, action.newTask(values, clock));
    const logs = context.logs.slice(0, 1);
    return (await commit(context, { logs, plan: () => Promise.resolve(plan) })).change;
  }

  const asked = request.projects ?? [{ name: values.name, vault: undefined }];
  const subjects = await Promise.all(
    asked.map(async ({ name, vault: label = home?.label ?? request.vault }) => {
      let vault = chooseVault(context, label);
      if (label === undefined && namesProject(action)) {
        // A missing first vault may have this project, and a namesake must not take its place.
        checkVault(vault.root);
        vault = await findProjectVault(context, name ?? '');
      }
      const plan = (): MakePlan | Promise<MakePlan> =>
        action.plan({ ...values, name }, vault, clock);
      return { vault, makePlan: await labelRefusal(vault.label, plan) };
    }),
  );
  const logs = context.logs.filter((log) => subjects.some(({ vault }) => vault === log.vault));
  const claims = new ClaimsOnChange(context, NO_OWNERS);
  const { change, plan } = await commit(context, {
    logs,
    text: values.text,
    async plan(log, read) {
      const own = subjects.filter(({ vault }) => vault === log.vault);
      return mergePlans(await Promise.all(own.map(({ makePlan }) => makePlan(read))));
    },
    async review(whole) {
      // A sub-task changes its parent's work, so it is refused while somebody else holds that.
      const [parent] = values.parent === undefined ? [] : (relatives?.located.tasks ?? []);
      if (relatives && parent && !(parent instanceof Refusal))
        await claims.fence({ ...whole, sameAs: [parent] }, [relatives.located]);
      const { length } = whole.files.filter(({ splices }) => splices.length > 0);
      const message = `Updated ${count(length, 'project')}`;
      return subjects.length > 1 && length > 0 ? { ...whole, message } : whole;
    },
  }).finally(() => claims.unfence());
  if (change.vault !== undefined && logs.length === 1) change.message += ` (${change.vault} vault)`;
  return settleClaims(context, change, { renamed: plan.history.renamed });
}

/** Finds the other app that takes a new task: the app that `to` names, or any if no real vault is open. */
async function chooseTaker(
  context: ChangeContext,
  chosen: Vault | undefined,
  to: string | undefined,
): Promise<SourceRow | undefined> {
  const vault = chosen ?? context.vaults[0];
  const takers = SOURCES.filter(({ takesNewTasks }) => takesNewTasks);
  const isOn = (row: SourceRow): boolean => context.sources.some(({ name }) => name === row.name);
  if (to === undefined) {
    const taker = chosen ? undefined : takers.find(isOn);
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
  throw new Refusal('misconfigured', `${named.title} is not turned on. Nothing was added.`);
}

function planNewTask(taker: SourceRow, { title = '', ...fields }: Patch): Plan {
  checkText(title + (fields.notes ?? ''));
  const edit = { exists: true, title: oneLine(title), ...fields };
  return createPlan({
    message: `Added to ${taker.title}`,
    steps: [{ source: taker.name, id: '', edit, inverse: { exists: false } }],
  });
}
