// This file writes the set-ups, and keeps what it takes to leave each client's file as it was found.
import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { ignoreFailure, refuseWrite } from '../../core/failures';
import { digest } from '../../disk/digest';
import { parseRecord, readRecord, textsIn, toRecord, Versioned } from '../../disk/records';
import { inStateFolder } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';
import { CLIENTS } from '../clients';
import { listUpwards } from '../../disk/paths';
import { resolveFolder } from '../../disk/real-path';
import { locateSetUps, readSetUps, SET_UP_FORMAT, type SetUp } from './store';

const EditedFile = Versioned.extend({
  client: z.enum(CLIENTS.map(({ name }) => name)),
  file: z.string(),
  parts: z.array(z.enum(['hooks', 'server'])),
  blanks: z.record(z.string(), z.string()),
  /** The file was there, and held only this white space. */
  blankText: z.string().optional(),
  /** These folders were made for the file. */
  madeFolders: z.array(z.string()),
});

/** This record is of a client's file that an install has edited. It holds none of the user's settings. */
export type EditedFile = Omit<z.infer<typeof EditedFile>, 'format'>;

const locateEdits = (stateFolder: string): string => join(stateFolder, 'agent-files');
const locateEdited = (stateFolder: string, file: string): string =>
  join(locateEdits(stateFolder), `${digest(file)}.json`);

export const locateSetUp = (stateFolder: string, folder: string | null): string =>
  join(locateSetUps(stateFolder), `${digest(folder ?? '')}.json`);

/** Reads the set-up that an install is about to replace. A damaged one counts as none, and one of a later format is refused. */
export function readReplacedSetUp(stateFolder: string, folder: string | null): SetUp | undefined {
  const file = locateSetUp(stateFolder, folder);
  if (readRecord(file, z.object({ format: z.number().gt(SET_UP_FORMAT) })))
    throw refuseWrite(
      'unsupported',
      `A later Freshlist made the set-up in ${file}. Update this one, or delete that file.`,
    );
  return readSetUps(stateFolder).find((each) => each.file === file)?.setUp;
}

/** Finds the file of a set-up that cannot be read, if it was made in this folder or above it. */
export function findUnreadableSetUp(stateFolder: string, folder: string): string | undefined {
  const stored = readSetUps(stateFolder);
  const [nearest] = [...listUpwards(resolveFolder(folder)), null].flatMap((each) =>
    stored.filter(({ file }) => file === locateSetUp(stateFolder, each)),
  );
  return nearest?.setUp ? undefined : nearest?.file;
}

export const describeUnreadableSetUp = (file: string): string =>
  `The set-up in ${file} is damaged, or is a later Freshlist's. Run "freshlist hook install" in its folder again.`;

export function storeSetUp(stateFolder: string, setUp: SetUp): void {
  const text = JSON.stringify({ format: SET_UP_FORMAT, ...setUp });
  store(stateFolder, locateSetUp(stateFolder, setUp.folder), text);
}

export const readEdited = (stateFolder: string, file: string): EditedFile | undefined =>
  readRecord(locateEdited(stateFolder, file), EditedFile);

export const listEdited = (stateFolder: string): EditedFile[] =>
  (ignoreFailure(() => textsIn(locateEdits(stateFolder), '.json')) ?? []).flatMap(
    (text) => parseRecord(text, EditedFile) ?? [],
  );

export const storeEdited = (stateFolder: string, edited: EditedFile): void =>
  store(stateFolder, locateEdited(stateFolder, edited.file), toRecord(edited));

export const forgetEdited = (stateFolder: string, file: string): void =>
  removeRecord(stateFolder, locateEdited(stateFolder, file));

/** Removes a record, and its folder if that is then empty, so that an uninstall leaves nothing behind. */
export function removeRecord(stateFolder: string, record: string): void {
  if (!existsSync(record)) return;
  inStateFolder(stateFolder, () => {
    rmSync(record, { force: true });
    if (readdirSync(dirname(record)).length === 0) rmdirSync(dirname(record));
  });
}

const store = (stateFolder: string, record: string, text: string): void =>
  inStateFolder(stateFolder, () => writeWhole(record, text, { flush: true, isVital: true }));
