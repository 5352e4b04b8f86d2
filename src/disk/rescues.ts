import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import type { FileStep } from './change-file';
import { digest } from './digest';
import { ignoreCodes } from './errors';
import { namesIn } from './lenient-reads';
import { readRecord, toRecord, Versioned } from './records';
import { inStateFolder } from './state';
import { writeWhole } from './write-whole';

const FOLDER = 'rescued';
const ABOUT = 'about.json';

/** A rescue names a note that may not be whole after a change, and says where its earlier text is. */
export interface Rescue {
  name: string;
  savedIn: string;
}

const About = Versioned.extend({ name: z.string(), savedIn: z.string() });

export function rescue(vaultFolder: string, { name, before }: FileStep): Rescue {
  // The folder's name depends on the note and its text, so that a change which two processes settle
  // is reported once.
  const folder = join(vaultFolder, FOLDER, digest(`${name} ${digest(before ?? '')}`, 16));
  const savedIn = join(folder, `earlier ${basename(name).slice(-60)}`);
  inStateFolder(vaultFolder, () => {
    writeWhole(savedIn, before ?? '', { flush: true, isVital: true });
    writeWhole(join(folder, ABOUT), toRecord({ at: Date.now(), name, savedIn }), { isVital: true });
  });
  return { name, savedIn };
}

/** A rescue is listed until the user deletes its saved text, which may be the only copy. */
export function listRescues(vaultFolder: string): Rescue[] {
  const rescued = join(vaultFolder, FOLDER);
  if (!fs.existsSync(rescued)) return [];
  return namesIn(rescued).flatMap((id) => {
    const about = join(rescued, id, ABOUT);
    const record = readRecord(about, About);
    if (!record) return [];
    // The state folder may have been moved since.
    const savedIn = join(rescued, id, basename(record.savedIn));
    if (fs.existsSync(savedIn)) return { name: record.name, savedIn };
    // A folder in which the user has left anything else stays.
    ignoreCodes(['ENOENT', 'ENOTEMPTY', 'EEXIST', 'EACCES', 'EPERM', 'EROFS'], () => {
      fs.unlinkSync(about);
      fs.rmdirSync(dirname(about));
    });
    return [];
  });
}

export const rescueInWords = ({ savedIn }: Rescue): string =>
  `A change to this note was interrupted, and may be partly made. Its earlier text is in ${savedIn}. Delete that file once you have checked the note.`;
