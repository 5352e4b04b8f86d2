// The server refuses a write over a change that the agent has not seen.
import { groupBy } from '../../core/collections';
import { withoutWaiting } from '../../core/drift';
import { Refusal } from '../../core/refusal';
import type { Plan, ProjectEdit, TaskChange } from '../../sources/contract/plan';
import { PROJECT_FIELDS, type ProjectField } from '../memory/projects';
import type { Seen } from '../memory/seen';
import { hashFields, TASK_FIELDS, type ShownFields, type TaskField } from '../memory/tasks';

const MOST_NAMED = 100;

/** A conflict is a change that the agent has not seen, with the way to record that it has now been told. */
interface Conflict {
  message: string;
  markAsTold(): void;
}

/**
 * Refuses a plan that would overwrite an unseen change. The refusal shows the present state, so asking
 * again goes through. `shownIds` is what `findSeenIds` gives for the plan.
 */
export function refuseUnseen(
  plan: Plan,
  shownIds: (string | undefined)[],
  seen: Seen,
  isFinishing: boolean,
): void {
  const conflicts = [
    ...plan.tasks.map((change, index) =>
      findTaskConflict(change, shownIds[index], plan, seen, isFinishing),
    ),
    ...plan.projects.map((project) => findProjectConflict(project, seen)),
  ].filter((conflict) => conflict !== undefined);
  if (conflicts.length === 0) return;
  const told = conflicts.slice(0, MOST_NAMED);
  for (const conflict of told) conflict.markAsTold();
  const more = conflicts.length - told.length;
  const messages = told.map(({ message }) => message);
  if (more > 0) messages.push(`So have ${more} more.`);
  const advice = 'Nothing was written. If the change is still right, ask again.';
  throw new Refusal('changed', [...messages, advice].join(' '));
}

/**
 * Finds, for each task of the plan, the id under which the agent saw it. The task may have lost that id since.
 * `named` has the ids that the agent gave, each with those that its task goes by now.
 */
export function findSeenIds(
  { tasks }: Plan,
  named: Map<string, string[]>,
  seen: Seen,
): (string | undefined)[] {
  const wholeIds = seen.tasks.completeIds([...named.keys()]);
  const planned = new Set(tasks.map(({ before }) => before?.id));
  const pairs = [...named].flatMap(([given, ids]) => ids.map((id) => ({ given, id })));
  const namers = groupBy(pairs, ({ id }) => id);
  // A task can get yet another id between being found and being planned. The plan keeps the tasks in the
  // order in which they were named, so such strays are matched by that order.
  const strays = [...named].filter(([, ids]) => !ids.some((id) => planned.has(id))).reverse();
  return tasks.map(({ before }) => {
    if (!before) return undefined;
    const given = namers.get(before.id)?.map(({ given }) => given) ?? [strays.pop()?.[0] ?? ''];
    return seen.tasks.findShown(before.id)
      ? before.id
      : given.map((id) => wholeIds.get(id)).find(Boolean);
  });
}

function findTaskConflict(
  { before, after }: TaskChange,
  shownId: string | undefined,
  { steps }: Plan,
  seen: Seen,
  isFinishing: boolean,
): Conflict | undefined {
  if (!before) return undefined;
  const shown = shownId === undefined ? undefined : seen.tasks.findShown(shownId);
  const patch = steps.find((step) => step.id === before.id)?.edit;
  const finishes = isFinishing && before.status !== 'done';
  const more = before.notesTruncated ? ' get_task has the rest of its notes.' : '';
  const refuse = (cause: string): Conflict => ({
    message: `The task ${before.id} ${cause}, and is now ${JSON.stringify(before, [...TASK_FIELDS])}.${more}`,
    markAsTold: () => seen.tasks.recordRefused(before, shownId),
  });
  if (!shown)
    return finishes && before.status === 'cancelled' ? refuse('has been cancelled') : undefined;
  const changed = listChangedFields(shown, hashFields(before));
  const isReplaced = patch
    ? replacesByPatch(patch, changed, shown.revision !== before.revision)
    : listChangedFields(hashFields(before), hashFields(after)).some((field) =>
        changed.includes(field),
      );
  if (isReplaced) return refuse('has changed since you saw it');
  // A task's notes say what it takes to finish it.
  return finishes && changed.includes('notes')
    ? refuse('has had its notes changed since you saw it')
    : undefined;
}

/** Says whether an edit for another app sets something that has changed unseen. */
function replacesByPatch(patch: object, changed: TaskField[], hasNewRevision: boolean): boolean {
  // A move between that app's lists shows in no field but perhaps `scheduled`, so only the revision tells of it.
  // A time that the task was shown with is that of a line which links to it.
  const hasMoved =
    hasNewRevision && changed.every((field) => ['scheduled', 'time', 'endTime'].includes(field));
  return changed.some((field) => field in patch) || ('when' in patch && hasMoved);
}

const listChangedFields = (a: ShownFields, b: ShownFields): TaskField[] =>
  TASK_FIELDS.filter((field) => a[field] !== b[field]);

const listWritten = ({ before, after }: ProjectEdit): ProjectField[] =>
  PROJECT_FIELDS.filter((field) => before[field] !== after[field]);

function findProjectConflict(project: ProjectEdit, { projects }: Seen): Conflict | undefined {
  const { nextAction, status, due } = project.before;
  // Some tools show a next action without its "→ waiting on", and a task in place of one that is missing.
  const isUnseen = (field: ProjectField): boolean =>
    field === 'nextAction'
      ? nextAction !== undefined &&
        projects.wasShownOther(project, field, [nextAction, withoutWaiting(nextAction)])
      : projects.wasShownOther(project, field, [project.before[field]]);
  if (!listWritten(project).some(isUnseen)) return undefined;
  const now = { nextAction, status, due };
  return {
    message: `The project has changed since you saw it, and is now ${JSON.stringify(now)}.`,
    markAsTold: () => projects.record(project, now),
  };
}
