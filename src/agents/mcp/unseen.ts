// Refuses a write over a change that the agent has not seen.
import { groupBy } from '../../core/collections';
import { withoutWaiting } from '../../core/drift';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import type { Plan, ProjectEdit, ProjectFields, TaskChange } from '../../sources/contract/plan';
import type { Seen, ShownTask } from '../seen';

const MOST_NAMED = 100;

/** The parts of a task that a write can replace. */
const TASK_FIELDS = ['status', 'title', 'due', 'scheduled', 'start', 'priority', 'path'] as const;
type TaskField = (typeof TASK_FIELDS)[number];

/** A change that the agent has not seen, and what records that it has been told. */
interface Conflict {
  message: string;
  markAsTold(): void;
}

/**
 * The refusal shows the present state, so asking again goes through. `named` has the ids that the
 * agent gave, each with those that its task goes by now.
 */
export function refuseUnseen(plan: Plan, named: Map<string, string[]>, record: Seen): void {
  const shownIds = idsAsShown(plan, named, record);
  const conflicts = [
    ...plan.tasks.flatMap((change, index) => taskConflict(change, shownIds[index], plan, record)),
    ...plan.projects.flatMap((project) => projectConflict(project, record)),
  ];
  if (conflicts.length === 0) {
    for (const project of plan.projects) record.recordProject(project, writtenFields(project));
    return;
  }
  const told = conflicts.slice(0, MOST_NAMED);
  for (const conflict of told) conflict.markAsTold();
  const more = conflicts.length - told.length;
  throw new Refusal(
    [
      ...told.map(({ message }) => message),
      ...(more > 0 ? [`So have ${more} more.`] : []),
      'Nothing was written. If the change is still right, ask again.',
    ].join(' '),
  );
}

/** For each task of the plan, the id under which the agent saw it, which it may have lost since. */
function idsAsShown(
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

function taskConflict(
  { before, after }: TaskChange,
  shownId: string | undefined,
  { steps }: Plan,
  record: Seen,
): Conflict[] {
  const seen = shownId === undefined ? undefined : record.findTask(shownId);
  if (!before || !seen) return [];
  const patch = steps.find((step) => step.id === before.id)?.edit;
  const changed = differences(seen, before);
  // Another app's list is in its tasks' revisions, and in none of their fields.
  const unseen = patch
    ? changed.some((field) => field in patch) ||
      ('when' in patch &&
        seen.revision !== before.revision &&
        changed.every((field) => field === 'scheduled'))
    : differences(before, after).some((field) => changed.includes(field));
  if (!unseen) return [];
  return [
    {
      message: `The task ${before.id} has changed since you saw it, and is now ${JSON.stringify(before, [...TASK_FIELDS])}.`,
      markAsTold: () => record.recordTask(before, shownId),
    },
  ];
}

const differences = (a: ShownTask, b: Task): TaskField[] =>
  TASK_FIELDS.filter((field) => a[field] !== b[field]);

const PROJECT_FIELDS = ['nextAction', 'status', 'due'] as const;

const writtenFields = ({ before, after }: ProjectEdit): ProjectFields =>
  Object.fromEntries(
    PROJECT_FIELDS.filter((field) => before[field] !== after[field]).map((field) => [
      field,
      after[field],
    ]),
  );

function projectConflict(project: ProjectEdit, record: Seen): Conflict[] {
  const seen = record.findProject(project);
  if (!seen) return [];
  const { before } = project;
  // Some tools show a next action without its "→ waiting on", and a task in place of one that is missing.
  const isUnseen = (field: keyof ProjectFields): boolean =>
    field === 'nextAction'
      ? before.nextAction !== undefined &&
        ![before.nextAction, withoutWaiting(before.nextAction)].includes(seen.nextAction ?? '')
      : before[field] !== seen[field];
  if (
    !PROJECT_FIELDS.some(
      (field) => field in writtenFields(project) && field in seen && isUnseen(field),
    )
  )
    return [];
  const now = { nextAction: before.nextAction, status: before.status, due: before.due };
  return [
    {
      message: `The project has changed since you saw it, and is now ${JSON.stringify(now)}.`,
      markAsTold: () => record.recordProject(project, now),
    },
  ];
}
