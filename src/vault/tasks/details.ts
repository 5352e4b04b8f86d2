// This file finds what a list leaves out of a task: its whole notes, its sub-tasks and its blockers.
import { isOpen, type Task } from '../../core/task';
import { parseNote } from '../../markdown/notes/note';
import { findParent, type Entry } from '../../markdown/tasks/entry';
import { summarizeNotes } from '../../sources/contract/notes';
import type { Relatives } from '../../sources/contract/source';
import { toNoteKind, type NoteEntry } from '../notes/note';
import type { VaultScan } from '../notes/scan';
import type { VaultContents } from './contents';
import type { DayRules } from './day-rules';
import { waitsWithParent } from './dependencies';
import { computeId } from './ids';

/**
 * Reads a task's whole notes, which a scan does not keep. It gives undefined if they have changed
 * since the scan, so that the notes and the revision in an answer always agree.
 */
export async function readWholeNotes(
  scan: VaultScan,
  { note, entry }: NoteEntry,
): Promise<string | undefined> {
  const { path } = note;
  const { entries } = parseNote((await scan.text(path)) ?? '', toNoteKind(note, scan.syntax));
  const { notes } = entries.find((each) => computeId(path, each) === computeId(path, entry)) ?? {};
  return notes && summarizeNotes(notes).notesRevision === entry.notesRevision ? notes : undefined;
}

export function listRelatives(line: NoteEntry, rules: DayRules<VaultContents>): Relatives {
  const { notes, tasks } = rules.contents;
  const toTasks = (lines: NoteEntry[]): Task[] => [
    ...new Set(lines.map(({ note, entry }) => tasks.get(note, entry))),
  ];
  const { note, entry } = line;
  const key = entry.extras?.key;
  // A bullet whose box is only an icon is among the notes, so a task under it is a direct sub-task.
  const isChild = (each: Entry): boolean => {
    const parent = findParent(note, each);
    return parent === entry || (parent?.isMarker === true && isChild(parent));
  };
  const nested = note.entries.filter((each) => !each.isMarker && isChild(each));
  // A task file's first entry is its task, and a second one is an instance that is finished.
  const files = notes.flatMap((other) => {
    const [first] = key !== undefined && other.summary?.hasTies ? other.entries : [];
    return first && first.extras?.parentKey === key ? { note: other, entry: first } : [];
  });
  return {
    children: toTasks([...nested.map((each) => ({ note, entry: each })), ...files]),
    blockedBy: isOpen(entry) ? toTasks(listBlockers(line, rules)) : [],
  };
}

export const listBlockers = (line: NoteEntry, rules: DayRules): NoteEntry[] =>
  listWaiters(line, rules).flatMap((entry) => rules.dependencies().listBlockers(entry));

/** Lists an entry and the tasks above it that it waits with. It does not wait with one that waits for it. */
export function listWaiters(line: NoteEntry, rules: DayRules): Entry[] {
  const dependencies = rules.dependencies();
  const waiters = [line.entry];
  const climbed = new Set<Entry>();
  for (let { note, entry } = line; waitsWithParent(entry, 'blocked') && !climbed.has(entry);) {
    climbed.add(entry);
    const nesting = findParent(note, entry);
    const parent = nesting ? { note, entry: nesting } : dependencies.findParentFile(entry);
    if (!parent || !isOpen(parent.entry)) break;
    ({ note, entry } = parent);
    if (!dependencies.waitsFor(entry, line.entry)) waiters.push(entry);
  }
  return waiters;
}
