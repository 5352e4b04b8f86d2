// This file turns what the record knows into what an answer may say. The record knows a note by its real
// file, whereas an answer names it by its vault and path, and shows nothing that is excluded by now.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { NamedFolder } from '../../app/vaults';
import type { NoteAddress } from '../../core/address';
import { ignoreFailure } from '../../core/failures';
import { once } from '../../core/once';
import { pathWithin } from '../../disk/paths';
import { futureRealPath } from '../../disk/real-path';
import { makeExclusionTest } from '../../vault';
import type { TaskFate } from './fates';
import type { ChangedNote } from './notes';

export type AddressedNote = ChangedNote & NoteAddress;
export type TitledFate = TaskFate & { title: string | undefined };

const resolveLinks = (file: string): string => ignoreFailure(() => futureRealPath(file)) ?? file;

export const findNoteFile = (root: string, path: string): string => resolveLinks(join(root, path));

/** Gives each fate its task's title. A task may be gone because its note is excluded by now, and it then has none. */
export function titleFates(fates: TaskFate[], vaults: NamedFolder[]): TitledFate[] {
  const isExcluded = makeExclusionTest();
  const isHidden = ({ vault, path }: NoteAddress): boolean =>
    vaults.every(({ root, label }) => label !== vault || isExcluded(root, path));
  return fates.map((fate) => {
    const { task, last } = fate;
    return {
      ...fate,
      title: task?.title ?? (last.note && isHidden(last.note) ? undefined : last.title),
    };
  });
}

/**
 * Makes a function that gives a file's address. A file that is excluded by now, or is in none of these vaults, has none.
 * `known` has the addresses under which notes were shown, since a link in a vault may lead anywhere.
 */
export function makeAddressFinder(
  vaults: NamedFolder[],
  known?: Map<string, NoteAddress>,
): (file: string) => NoteAddress | undefined {
  const isExcluded = makeExclusionTest();
  // A vault may lie in a folder that another excludes, and the inner one then holds the note.
  const listInnerFirst = once(() =>
    vaults
      .map((vault) => ({ ...vault, real: resolveLinks(vault.root) }))
      .sort((a, b) => b.real.length - a.real.length),
  );
  return (file) => {
    const shown = known?.get(file);
    for (const { root, real, label } of listInnerFirst()) {
      if (shown && shown.vault !== label) continue;
      const path = shown?.path ?? pathWithin(real, file);
      if (path === undefined) continue;
      // The notes of a vault whose disk has gone are not known to be gone.
      return isExcluded(root, path) || !existsSync(root) ? undefined : { vault: label, path };
    }
    return undefined;
  };
}

export const addressNotes = (
  notes: ChangedNote[],
  findAddress: (file: string) => NoteAddress | undefined,
): AddressedNote[] =>
  notes.flatMap((note) => {
    const address = findAddress(note.file);
    return address ? { ...note, ...address } : [];
  });
