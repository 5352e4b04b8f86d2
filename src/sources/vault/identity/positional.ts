// Release 0.1 told namesakes apart by position. Such an id is only good while its note's namesakes
// are as they were then, and the first read by a later release is the nearest record of that.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { digest } from '../../../disk/digest';
import { readRecord } from '../../../disk/records';
import { writeWhole } from '../../../disk/write-whole';
import { sharedNameOf } from '../../../markdown/namesakes';
import type { Note } from '../scanning/notes';

const FILE = 'namesakes.json';
const FORMAT = 1;
const Stored = z.object({ format: z.literal(FORMAT), fingerprints: z.array(z.string()) });

export const hasReadNamesakes = (folder: string): boolean => existsSync(join(folder, FILE));

/** The paths of the notes in which positional ids still hold. A note that has changed is dropped for good. */
export function notesWithFirstNamesakes(folder: string, notes: Note[]): Set<string> {
  const file = join(folder, FILE);
  const stored = hasReadNamesakes(folder)
    ? new Set(readRecord(file, Stored)?.fingerprints)
    : undefined;
  if (stored?.size === 0) return stored;
  const unchanged = notes.flatMap((note) => {
    const fingerprint = digestOfNamesakes(note);
    return fingerprint && (!stored || stored.has(fingerprint))
      ? { path: note.path, fingerprint }
      : [];
  });
  if (unchanged.length !== stored?.size) {
    try {
      const fingerprints = unchanged.map(({ fingerprint }) => fingerprint);
      writeWhole(file, JSON.stringify({ format: FORMAT, fingerprints }), { isVital: true });
    } catch {
      // A read must answer without a state folder. A write needs one, and will name the cause.
    }
  }
  return new Set(unchanged.map(({ path }) => path));
}

function digestOfNamesakes(note: Note): string | undefined {
  if (!note.hasNamesakes) return undefined;
  const namesakes = note.entries.filter(({ distinction }) => distinction);
  return digest(
    JSON.stringify([note.path, namesakes.map((entry) => [sharedNameOf(entry), entry.place])]),
    16,
  );
}
