// A next action names its task by its words, so the two are reworded in one change.
import type { Day } from '../core/day';
import { saysTheSame, type Wording } from '../core/wording';
import type { ReadText } from '../disk/writer';
import { readWording } from '../markdown/fields/gist';
import { applySplices } from '../markdown/text/splice';
import { composeEdits, isEmptyPlan, mergePlans, type Plan } from '../sources/contract/plan';
import type { Reading } from '../sources/contract/source';
import { isVaultReading, planRewording, type Project } from '../vault';
import { ProjectIndex, toWork } from '../day/drift';

/** Adds reworded next actions to a vault's part. `earlier` has the parts before it, with other apps' tasks. */
export async function rewordNextActions(
  plan: Plan,
  earlier: Plan[],
  { title, reading, today }: { title: string; reading: Reading; today: Day },
  read: ReadText,
): Promise<Plan> {
  // A vault that cannot be read is no reason to refuse a change in another app.
  if (!isVaultReading(reading)) {
    const notice = `No project's next action was reworded. ${reading.status.problems[0]?.message ?? ''}`;
    return { ...plan, notices: [...plan.notices, notice] };
  }
  const { syntax } = reading.contents;
  const { projects } = reading.overview();
  const index = new ProjectIndex(projects, today);
  const withoutFilter = (text: string): string => text.replace(syntax.globalFilter, '');

  const tasks = [...earlier, plan]
    .flatMap((part) => (isEmptyPlan(part) ? [] : part.tasks))
    .flatMap(({ before }) => before ?? [])
    .filter((task) => task.source !== 'vault' || task.vault === reading.status.vault);
  const edited = new Set([...tasks, ...plan.sameAs].map(({ id }) => id));
  const isLeftNamed = ({ name, note: { nextActionWording } }: Project): boolean =>
    (reading.openByProject().get(name) ?? []).some(
      (task) =>
        !edited.has(task.id) &&
        nextActionWording &&
        saysTheSame(nextActionWording, readWording(withoutFilter(task.title))),
    );

  const named = new Map<string, { from: Wording; isOwn: boolean }>();
  for (const task of tasks.filter((each) => each.title !== title)) {
    const work = toWork({ ...task, title: withoutFilter(task.title) });
    for (const { name } of index.findNaming(work))
      named.set(name, { from: work.wording, isOwn: index.findHolder(work)?.name === name });
  }

  const files = new Map(plan.files.map((file) => [file.path, file]));
  const plans = [plan];
  for (const project of projects) {
    const { name, path, isActive } = project;
    const naming = named.get(name);
    if (!naming || !path || !(isActive || naming.isOwn) || isLeftNamed(project)) continue;
    const first = files.get(path);
    const text = first ? applySplices(first.text, first.splices) : ((await read(path)) ?? '');
    const rewording = planRewording({ name, path, text }, naming.from, title, syntax);
    if (!rewording || isEmptyPlan(rewording)) continue;
    for (const file of rewording.files) files.set(path, first ? composeEdits(first, file) : file);
    plans.push(rewording);
  }
  return { ...mergePlans(plans), files: [...files.values()] };
}
