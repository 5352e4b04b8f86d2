// A request can name other tasks than those that it changes: a parent, and tasks to wait for.
import { refuseWrite } from '../core/failures';
import { Refusal, refuseTask } from '../core/refusal';
import { shorten } from '../core/words';
import { SOURCES, supports } from '../sources';
import type { Located, Source } from '../sources/contract/source';
import { couldBeVaultId } from '../vault';
import type { ChangeContext } from './context';
import { locateAll } from './locate';

/** Finds these tasks, and refuses unless they are all tasks of one vault. */
export async function locateRelatives(
  context: ChangeContext,
  ids: string[],
): Promise<{ vault: Source; located: Located }> {
  const foreign = ids.find((id) => !couldBeVaultId(id) && SOURCES.some((row) => row.owns(id)));
  if (foreign !== undefined)
    throw refuseWrite(
      'unsupported',
      `${shorten(foreign, 60)} is no task in a note, and only such a task can have sub-tasks or be waited for.`,
    );
  const refs = ids.map((id) => ({ id }));
  // The observer is left out, since it would take these tasks for ones that the request changes.
  const [first, second] = await locateAll({ ...context, observer: undefined }, refs);
  if (!first || second) throw refuseApart();
  const [vault, located] = first;
  for (const task of located.tasks)
    if (task && !(task instanceof Refusal) && !supports(task, 'after'))
      throw refuseTask(
        'unsupported',
        task,
        'can have no sub-tasks and cannot be waited for. Nothing was written.',
      );
  return { vault, located };
}

export const refuseApart = (): Refusal =>
  refuseWrite(
    'unsupported',
    'Only a task in a note can have a parent or wait for a task, and they must be in one vault.',
  );
