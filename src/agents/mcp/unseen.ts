// The server refuses a write over a change that the agent has not seen.
import { groupBy } from '../../core/collections';
import { withoutWaiting } from '../../core/drift';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import type { Plan, ProjectEdit, ProjectFields, TaskChange } from '../../sources/contract/plan';
import type { Seen, ShownTask } from '../seen';

const MOST_NAMED = 100;

/** A write can replace these parts of a task. */
const TASK_FIELDS = ['status', 'title', 'due', 'scheduled', 'start', 'priority', 'path'] as const;
type TaskField = (typeof TASK_FIELDS)[number];

/** A conflict is a change that the agent has not seen, with the way to record that it has now been told. */
interface Conflict {
  message: string;
  markAsTold(): void;
}

/**
 * The refusal shows the present state, so asking again goes through. `named` has the ids that the
 * agent gave, each with those that its task goes by now.
 */
export function refuseUnseen(plan: Plan, named: Map<string, string[]>, record: Seen): void {
  const shownIds = findSeenIds(plan, named, record);
  const conflicts = [
    ...plan.tasks.map((change, index) => findTaskConflict(change, shownIds[index], plan, record)),
    ...plan.projects.map((project) => findProjectConflict(project, record)),
  ].filter((conflict) => conflict !== undefined);
  if (conflicts.length === 0) {
    for (const project of plan.projects)
      for (const field of listWritten(project))
        record.recordProject(project, { [field]: project.after[field] });
    return;
  }
  const told = conflicts.slice(0, MOST_NAMED);
  for (const conflict of told) conflict.markAsTold();
  const more = conflicts.length - told.length;
  const messages = told.map(({ message }) => message);
  if (more > 0) messages.push(`So have ${more} more.`);
  const advice = 'Nothing was written. If the change is still right, ask again.';
  throw new Refusal('changed', [...messages, advice].join(' '));
}

/** Finds, for each task of the plan, the id under which the agent saw it. The task may have lost that id since. */
function findSeenIds(
  { tasks }: Plan,
  named: Map<string, string[]>,
  record: Seen,
): (string | undefined)[] {
  const wholeIds = record.completeIds([...named.keys()]);
  const planned = new Set(tasks.map(({ before }) => before?.id));
  const pairs = [...named].flatMap(([given, ids]) => ids.map((id) => ({ given, id })));
  const namers = groupBy(pairs, ({ id }) => id);
  // A task can get yet another id between being found and being planned. The plan keeps their order.
  const strays = [...named].filter(([, ids]) => !ids.some((id) => planned.has(id))).reverse();
  return tasks.map(({ before }) => {
    if (!before) return undefined;
    const given = namers.get(before.id)?.map(({ given }) => given) ?? [strays.pop()?.[0] ?? ''];
    return record.findTask(before.id)
      ? before.id
      : given.map((id) => wholeIds.get(id)).find(Boolean);
  });
}

function findTaskConflict(
  { before, after }: TaskChange,
  shownId: string | undefined,
  { steps }: Plan,
  record: Seen,
): Conflict | undefined {
  const seen = shownId === undefined ? undefined : record.findTask(shownId);
  if (!before || !seen) return undefined;
  const patch = steps.find((step) => step.id === before.id)?.edit;
  const changed = listDifferences(seen, before);
  // Another app's list is in its tasks' revisions, and in none of their fields.
  const unseen = patch
    ? changed.some((field) => field in patch) ||
      ('when' in patch &&
        seen.revision !== before.revision &&
        changed.every((field) => field === 'scheduled'))
    : listDifferences(before, after).some((field) => changed.includes(field));
  if (!unseen) return undefined;
  return {
    message: `The task ${before.id} has changed since you saw it, and is now ${JSON.stringify(before, [...TASK_FIELDS])}.`,
    markAsTold: () => record.recordTask(before, shownId),
  };
}

const listDifferences = (a: ShownTask, b: Task): TaskField[] =>
  TASK_FIELDS.filter((field) => a[field] !== b[field]);

export type ProjectField = keyof ProjectFields;
export const PROJECT_FIELDS: ProjectField[] = ['nextAction', 'status', 'due'];

const listWritten = ({ before, after }: ProjectEdit): ProjectField[] =>
  PROJECT_FIELDS.filter((field) => before[field] !== after[field]);

function findProjectConflict(project: ProjectEdit, record: Seen): Conflict | undefined {
  const seen = record.findProject(project) ?? {};
  const { before } = project;
  // Some tools show a next action without its "→ waiting on", and a task in place of one that is missing.
  const isUnseen = (field: ProjectField): boolean =>
    field === 'nextAction'
      ? before.nextAction !== undefined &&
        ![before.nextAction, withoutWaiting(before.nextAction)].includes(seen.nextAction ?? '')
      : before[field] !== seen[field];
  if (!listWritten(project).some((field) => field in seen && isUnseen(field))) return undefined;
  const now = { nextAction: before.nextAction, status: before.status, due: before.due };
  return {
    message: `The project has changed since you saw it, and is now ${JSON.stringify(now)}.`,
    markAsTold: () => record.recordProject(project, now),
  };
}
