// Finds the tasks that a request names by id.
import { parseId, SHORTEST_ID } from '../core/address';
import type { TaskRef } from '../core/edit';
import { refuseWrite } from '../core/failures';
import { Refusal, TaskRefusal } from '../core/refusal';
import type { Task } from '../core/task';
import { listInWords, shorten } from '../core/words';
import { printId, SOURCES } from '../sources';
import type { Located, Source } from '../sources/contract/source';
import { couldBeVaultId } from '../vault';
import type { ChangeContext } from './context';
import { labelRefusal } from './labels';

const MOST_IDS = 5000;

export function parseRefs(ids: string, revisions: string | undefined): TaskRef[] {
  const split = (list: string): string[] =>
    list
      .split(',')
      .map((each) => each.trim())
      .filter(Boolean);
  const [named, seen] = [split(ids), revisions === undefined ? undefined : split(revisions)];
  if (named.length === 0) throw refuseId(ids);
  if (named.length > MOST_IDS) throw refuseWrite('too-large', 'One change takes up to 5,000 ids.');
  if (seen && seen.length !== named.length)
    throw refuseWrite('invalid', 'Give one revision for each id, in the same order.');
  return named.map((id, index) => ({ id, revision: seen?.[index] }));
}

/** Asks each vault about every id, and other sources about those that are left. Refuses unless each id means one task. */
export async function locateAll(
  context: ChangeContext,
  refs: TaskRef[],
): Promise<Map<Source, Located>> {
  const clock = context.clock();
  const found = new Map<Source, Located>();
  const meant = new Map<TaskRef, Task>();
  for (const source of context.sources) {
    const asked = source.name === 'vault' ? refs : refs.filter((ref) => !meant.has(ref));
    if (asked.length === 0) break;
    const located = await labelRefusal(source.label, () => source.locate(asked, clock));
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
  if (lost) throw refuseId(lost.id, findClosedSource(context, lost.id));
  return found;
}

function refuseTwoTasks(id: string, tasks: Task[]): Refusal {
  const choices = tasks.map((task) => `${printId(task.id)} in "${task.vault ?? ''}"`);
  return refuseWrite(
    'ambiguous',
    `The id ${id} could mean ${listInWords(choices, 'or')}. Give one of those ids.`,
  );
}

/** `closed` names the source that the id may be from, if that source is not open. */
function refuseId(id: string, closed?: string): Refusal {
  const cause = closed
    ? `It may be from ${closed}.`
    : parseId(id).local.length < SHORTEST_ID
      ? `Give at least ${SHORTEST_ID} of its characters.`
      : 'It may have been reworded, moved or deleted since it was listed.';
  const fate = closed ? `is from ${closed}` : 'was reworded, moved or deleted since it was listed';
  return new TaskRefusal(
    'not-found',
    `No task has the id ${shorten(id, 60)}. ${cause} Nothing was written.`,
    (name) => `${name(id)} ${fate}. Nothing was written.`,
  );
}

function findClosedSource({ sources, vaults }: ChangeContext, id: string): string | undefined {
  if (parseId(id).tag !== undefined)
    return vaults.some((vault) => vault.toLocalId(id)) ? undefined : 'a vault that is not open';
  const row = couldBeVaultId(id) ? undefined : SOURCES.find((each) => each.owns(id));
  const isOff = row && !sources.some(({ name }) => name === row.name);
  return isOff ? `${row.title}, which is not turned on` : undefined;
}
