import { refuseWrite } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import type { TaskResolver } from '../identity/resolver';
import type { Draft, DraftLine } from './draft';

/** Finds the lines of the tasks that a request names as a parent or waits for, as they are under the lock. */
export async function findRelatives(
  ids: string[],
  resolver: TaskResolver,
  draft: Draft,
): Promise<DraftLine[]> {
  const lines: DraftLine[] = [];
  for (const id of ids) {
    const target = resolver.locate({ id });
    if (target instanceof Refusal) throw target;
    if (!target || !('live' in target) || target.hasMovedOn)
      throw refuseWrite('changed', `The task ${id} was reworded, moved or finished meanwhile.`);
    if (target.live instanceof Refusal) throw target.live;
    lines.push(await draft.findAgain(target.live));
  }
  return lines;
}
