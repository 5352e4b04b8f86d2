// This file lists the notes of which a conversation has a copy. It is light, and opens none of the copies.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { pathsIn } from '../../disk/lenient-reads';
import type { Conversation } from './conversation';

/** Beside each copy, a file with this ending says which note it is of. */
export const PATH_ENDING = '.path';

export interface KnownNote {
  /** The file is the note's real path. */
  file: string;
  /** A vault that holds the note by a link has it at this absolute path. For any other note, this is the file. */
  inVault: string;
}

export const locateCopies = ({ folder }: Conversation): string => join(folder, 'notes');

export function listKnownNotes(conversation: Conversation): KnownNote[] {
  return pathsIn(locateCopies(conversation))
    .filter((path) => path.endsWith(PATH_ENDING))
    .flatMap((path) => ignoreFailure(() => readFileSync(path, 'utf8')) ?? [])
    .sort()
    .map((text) => text.split('\0'))
    .map(([file = '', inVault = file]) => ({ file, inVault }));
}

export const toPathRecord = ({ file, inVault }: KnownNote): string => `${file}\0${inVault}`;
