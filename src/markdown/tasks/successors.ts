import { groupBy } from '../../core/collections';
import type { Entry } from './entry';
import { scanOutline, type ListItem } from '../outline/outline';

/** Finds the line that is a recurring task's next instance, given its text. Each line is found only once. */
export type FindSuccessor = (entry: Entry, successor: string) => ListItem | undefined;

/**
 * Builds the search for a recurring task's next instance. It looks only under the same heading and
 * parent, since an equal line elsewhere is another task.
 */
export function buildSuccessorFinder(text: string, isOnNextLine: boolean): FindSuccessor {
  const { items, headings } = scanOutline(text);
  const lists = new Map<number, string>();
  let above = 0;
  for (const { line, parent } of items) {
    while ((headings[above]?.line ?? Infinity) < line) above++;
    lists.set(line, `${above} ${parent?.line ?? 0}`);
  }
  const toKey = (line: number, content: string): string => `${lists.get(line) ?? ''} ${content}`;
  const groups = groupBy(items, (item) =>
    toKey(item.line, text.slice(item.contentStart, item.end)),
  );
  const unclaimed = new Map(
    [...groups].map(([key, group]) => [key, new Map(group.map((item) => [item.line, item]))]),
  );

  return ({ item: { line } }, successor) => {
    const matches = unclaimed.get(toKey(line, successor));
    const [first] = matches?.values() ?? [];
    const found = matches?.get(line + (isOnNextLine ? 1 : -1)) ?? first;
    if (found) matches?.delete(found.line);
    return found;
  };
}
