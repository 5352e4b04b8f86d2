// A log stores local ids, so that it holds however its vault is opened. Answers have the vault's label.
import { parseId, qualifyId } from '../core/address';
import { problemInWords } from '../core/answers';
import { Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import type { Rename } from '../sources/contract/plan';

/** Gives a vault's task the label that its vault has now, or with no label, its local ids. */
export function relabelTask<T extends Pick<Task, 'id' | 'source' | 'parentId'>>(
  task: T,
  label: string | undefined,
): T {
  if (task.source !== 'vault') return task;
  const relabel = (id: string): string => qualifyId(parseId(id).local, label);
  const parentId = task.parentId && relabel(task.parentId);
  return { ...task, id: relabel(task.id), parentId, vault: label };
}

export const relabelRenames = (renamed: Rename[], label: string | undefined): Rename[] =>
  renamed.map(({ from, to }) => ({
    from: { ...from, id: qualifyId(from.id, label) },
    to: { ...to, id: qualifyId(to.id, label) },
  }));

/** Runs a step in one vault. With several open, a refusal that names no task gains that vault's name. */
export async function labelRefusal<T>(
  vault: string | undefined,
  step: () => T | Promise<T>,
): Promise<T> {
  try {
    return await step();
  } catch (error) {
    if (vault === undefined || !(error instanceof Refusal) || error.constructor !== Refusal)
      throw error;
    throw new Refusal(error.code, problemInWords({ vault, message: error.message }));
  }
}
