import type { Task } from '../../core/task';
import { noteName } from '../../core/words';
import { digest } from '../../disk/digest';
import { tagsIn } from '../../markdown/facts';
import { keyOf, type Entry } from '../../markdown/note';
import type { Note } from './notes';

const ID_LENGTH = 12;

const ids = new WeakMap<Entry, string>();

/** Normalised, so that a Mac and a Linux machine give the same task the same id. */
const idFrom = (path: string, key: string): string =>
  digest(`${path}\n${key}`.normalize(), ID_LENGTH);

export function idOf(path: string, entry: Entry): string {
  const id = ids.get(entry) ?? idFrom(path, keyOf(entry));
  ids.set(entry, id);
  return id;
}

export const couldBeVaultId = (id: string): boolean => /^[0-9a-f]{1,12}$/.test(id);

export function toTask(
  { path, day, unsaved }: Pick<Note, 'path' | 'day' | 'unsaved'>,
  entry: Entry,
): Task {
  const { kind, title, status, due, scheduled, start, doneOn, priority, recurrence } = entry;
  return {
    id: idOf(path, entry),
    source: 'vault',
    kind,
    title,
    status,
    tags: tagsIn(title),
    path,
    line: entry.item.line,
    noteDay: day,
    parentId: entry.parent && idOf(path, entry.parent),
    due,
    scheduled,
    start,
    doneOn,
    priority,
    recurrence,
    unsaved,
  };
}

/** A note in the inbox folder, as one thing to deal with. */
export const noteAsTask = ({ path }: Note): Task => ({
  id: idFrom(path, ''),
  source: 'vault',
  kind: 'note',
  title: noteName(path),
  status: 'open',
  tags: [],
  path,
  line: 1,
});
