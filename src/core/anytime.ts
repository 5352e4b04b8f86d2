import type { AnytimeItem, AnytimeTally, Lists } from './lists';
import type { Task } from './task';

/**
 * The items that no list holds under another name, once each. Lines that share a 🆔 are one task,
 * and a line that links to a to-do or an issue is that to-do or issue.
 */
export function distinctItems<Item extends AnytimeItem | AnytimeTally>(
  items: Item[],
  lists: Lists,
  upcoming: Task[],
): Item[] {
  if (!items.some(({ aliases }) => aliases?.length)) return items;
  const taken = new Set([
    ...[...lists.today, ...lists.inbox, ...lists.logbook]
      .filter(({ leftOut }) => leftOut !== 'superseded' && leftOut !== 'moved')
      .flatMap(({ task, aliases = [] }) => [task.id, ...aliases]),
    ...upcoming.map(({ id }) => id),
    ...(lists.finishedEarlier ?? []),
    ...items.flatMap(({ linkedAs }) => linkedAs ?? []),
  ]);
  // A line in an archive stands for its task only if no other does.
  const isArchived = ({ hold }: Item): number => Number(hold === 'archived');
  const kept = items
    .toSorted((a, b) => isArchived(a) - isArchived(b))
    .filter(({ aliases = [] }) => {
      const isNew = !aliases.some((alias) => taken.has(alias));
      for (const alias of aliases) taken.add(alias);
      return isNew;
    });
  const isKept = new Set(kept);
  return items.filter((item) => isKept.has(item));
}

export function talliesOf(items: AnytimeItem[]): AnytimeTally[] {
  const recent = { size: 0 };
  const old = { size: 0, isTooOld: true };
  const captured = { ...old, isOldCapture: true };
  const named: AnytimeTally[] = [];
  for (const { aliases, linkedAs, hold, isTooOld, isOldCapture } of items) {
    if (linkedAs ?? aliases?.length)
      named.push({ aliases, linkedAs, hold, isTooOld, isOldCapture, size: 1 });
    else (isOldCapture ? captured : isTooOld ? old : recent).size++;
  }
  return [recent, old, captured, ...named];
}
