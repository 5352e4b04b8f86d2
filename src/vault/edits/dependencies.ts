// This file makes tasks wait for others.
import { groupBy } from '../../core/collections';
import { refuseWrite } from '../../core/failures';
import { isFinished, isOpen } from '../../core/task';
import { quoteTitle } from '../../core/words';
import { uniqueName } from '../../disk/digest';
import { setEntryField } from '../../markdown/edit/edits';
import { addTaskFileDependencies } from '../../markdown/task-files/write';
import { findParent, type Entry } from '../../markdown/tasks/entry';
import { inOrder } from '../../markdown/text/splice';
import type { Note } from '../notes/note';
import { findName } from '../tasks/dependencies';
import type { Draft, DraftLine } from './draft';

/** Makes each waiter wait for each awaited task, and says whether that changed anything. `notes` are the vault's. */
export function addDependencies(
  waiters: DraftLine[],
  awaited: DraftLine[],
  notes: Note[],
  draft: Draft,
): boolean {
  const toLatest = (line: DraftLine): DraftLine => draft.findLatest(line) ?? line;
  // The notes of the tasks themselves were read under the lock, so two opposite edits cannot both pass.
  const fresh = [...waiters, ...awaited].map((line) => toLatest(line).note);
  const entries = listTiedEntries(notes, fresh);
  const named = groupBy(entries, (entry) => findName(entry) ?? '');
  for (const first of awaited.map(toLatest)) {
    const before = listAwaitedNames(first.entry, named);
    for (const waiter of waiters.map(toLatest)) checkCanWait(waiter, first, before);
    announce(first.entry, draft);
  }

  // A task is waited for by its name, so one that has none gets a 🆔.
  const taken = new Set([...named.keys(), ...entries.flatMap(({ dependsOn = [] }) => dependsOn)]);
  const unnamed = awaited.map(toLatest).filter(({ entry }) => findName(entry) === undefined);
  setFields(unnamed, 'id', () => makeSharedId(taken), draft);
  return writeDependencies(waiters, awaited.map(toLatest), draft);
}

/** Lists the entries of every note that has a name or a dependency. A `fresh` note takes the place of its older self. */
function listTiedEntries(notes: Note[], fresh: Note[]): Entry[] {
  const tied = notes.filter(({ summary }) => summary?.hasTies);
  const byPath = new Map([...tied, ...fresh].map((note) => [note.path, note]));
  return [...byPath.values()].flatMap((note) => note.entries);
}

/** Adds the names of `firsts` to each waiter that lacks any, and says whether there was such a waiter. */
function writeDependencies(waiters: DraftLine[], firsts: DraftLine[], draft: Draft): boolean {
  const toLatest = (line: DraftLine): DraftLine => draft.findLatest(line) ?? line;
  const names = firsts.map(({ entry }) => findName(entry));
  const listMissing = ({ dependsOn = [] }: Entry): DraftLine[] =>
    firsts.filter((_, index) => !dependsOn.includes(names[index] ?? ''));
  const changing = waiters.map(toLatest).filter(({ entry }) => listMissing(entry).length > 0);

  const { syntax } = draft.scan;
  for (const { note, entry } of changing.filter(({ entry }) => entry.kind === 'file')) {
    const files = listMissing(entry).map((each) => each.note);
    draft.revise(note, addTaskFileDependencies(note, files, syntax, draft.clock));
  }
  const lines = changing.map(toLatest).filter(({ entry }) => entry.kind !== 'file');
  const join = ({ dependsOn = [] }: Entry): string => [...new Set([...dependsOn, ...names])].join();
  setFields(lines, 'dependsOn', join, draft);

  const unread = changing.map(toLatest).find(({ entry }) => listMissing(entry).length > 0);
  if (unread)
    throw refuseWrite(
      'unsafe',
      `The dependency of ${quoteTitle(unread.entry)} would not be read back. Add it by hand.`,
    );
  return changing.length > 0;
}

/** Lists the name of a task, and those of all the open tasks that it waits for, directly or through others. */
function listAwaitedNames(entry: Entry, named: Map<string, Entry[]>): Set<string | undefined> {
  const names = new Set([findName(entry), ...(isOpen(entry) ? (entry.dependsOn ?? []) : [])]);
  names.delete(undefined);
  // A set's loop also visits what is added to it meanwhile.
  for (const name of names)
    for (const each of named.get(name ?? '') ?? [])
      if (isOpen(each)) each.dependsOn?.forEach((next) => names.add(next));
  return names;
}

/** Refuses unless `waiter` can wait for `first`. `before` is what `listAwaitedNames` gives for `first`. */
function checkCanWait(waiter: DraftLine, first: DraftLine, before: Set<string | undefined>): void {
  const [title, other] = [quoteTitle(waiter.entry), quoteTitle(first.entry)];
  if ((waiter.entry.kind === 'file') !== (first.entry.kind === 'file'))
    throw refuseWrite(
      'unsupported',
      `${title} cannot wait for ${other}: a line can wait only for a line, and a task file only for a task file.`,
    );
  if (waiter.entry === first.entry)
    throw refuseWrite('invalid', `${title} cannot wait for itself, which would be a circle.`);
  if (before.has(findName(waiter.entry)))
    throw refuseWrite(
      'invalid',
      `${other} cannot be finished before ${title}, so they would wait for each other in a circle.`,
    );
  const comesFirst = (entry: Entry): boolean =>
    entry === first.entry || before.has(findName(entry));
  let above = findParent(waiter.note, waiter.entry);
  while (above && !comesFirst(above)) above = findParent(waiter.note, above);
  if (above ?? before.has(waiter.entry.extras?.parentKey))
    throw refuseWrite(
      'invalid',
      `${title} is a part of ${other} or of a task before it, so waiting for it would be a circle.`,
    );
}

/** Says so if waiting for this task will not do what it usually does. */
function announce(entry: Entry, { notices }: Draft): void {
  if (isFinished(entry))
    notices.push(`${quoteTitle(entry)} is ${entry.status}, so it blocks nothing.`);
  else if (entry.recurrence && entry.style !== 'checkbox')
    notices.push(`${quoteTitle(entry)} stays open when it repeats, so it blocks until it ends.`);
}

function setFields(
  lines: DraftLine[],
  name: 'id' | 'dependsOn',
  makeValue: (entry: Entry) => string,
  draft: Draft,
): void {
  for (const [note, its] of groupBy(lines, (line) => line.note)) {
    const splices = [...new Set(its.map(({ entry }) => entry))].map((entry) =>
      setEntryField(note.text, entry, name, makeValue(entry), draft.scan.syntax),
    );
    draft.revise(note, inOrder(splices));
  }
}

/** A new 🆔 has six characters, as those of Obsidian Tasks do. */
function makeSharedId(taken: Set<string>): string {
  const id = uniqueName().slice(0, 6);
  if (taken.has(id)) return makeSharedId(taken);
  taken.add(id);
  return id;
}
