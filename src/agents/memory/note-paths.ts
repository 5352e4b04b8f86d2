// This file lists the notes of which a conversation has a copy. It is light, and opens none of the copies.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import type { Conversation } from './conversation';

/** Beside each copy, a file with this ending holds its note's path. */
export const PATH_ENDING = '.path';

export const locateCopies = ({ folder }: Conversation): string => join(folder, 'notes');

export function listKnownNotes(conversation: Conversation): string[] {
  const folder = locateCopies(conversation);
  return (ignoreFailure(() => readdirSync(folder)) ?? [])
    .filter((name) => name.endsWith(PATH_ENDING))
    .flatMap((name) => ignoreFailure(() => readFileSync(join(folder, name), 'utf8')) ?? [])
    .sort();
}
