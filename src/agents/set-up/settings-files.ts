// This file changes a client's files on the disk, all of one client's or none.
import { chmodSync, existsSync, lstatSync, readFileSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import { describeCause, ignoreCodes } from '../../disk/errors';
import { Writer } from '../../disk/writer';
import { decode } from '../../markdown/text/encoding';
import { isOwnServer } from './command';
import { listUpwards } from '../../disk/paths';
import { resolveFolder } from '../../disk/real-path';
import type { WantedEntries, FoundEntries, SettingsFormat } from './format';
import { JSON_FORMAT } from './json-settings';
import type { ClientFile } from './client-files';
import { forgetEdited, readEdited, storeEdited, type EditedFile } from './records';
import { listSetUps, readSetUps } from './store';
import { TOML_FORMAT } from './toml-settings';

const chooseFormat = ({ client, parts }: ClientFile): SettingsFormat =>
  client === 'codex' && parts.includes('server') ? TOML_FORMAT : JSON_FORMAT;

function leaveAloneOnFailure<T>({ file }: ClientFile, step: () => T): T {
  try {
    return step();
  } catch (error) {
    const message = `The settings in ${file} were left alone: ${describeCause(error)}.`;
    throw new Refusal('misconfigured', message);
  }
}

const readText = (file: string): string =>
  decode(ignoreCodes(['ENOENT', 'ENOTDIR', 'EISDIR'], () => readFileSync(file)) ?? Buffer.alloc(0))
    .text;

/** Finds what a file holds of Freshlist's. A file that never names Freshlist need not parse. */
export function inspectClientFile(clientFile: ClientFile): FoundEntries {
  return leaveAloneOnFailure(clientFile, () => {
    const text = readText(clientFile.file);
    return chooseFormat(clientFile).read(text.includes('freshlist') ? text : '', clientFile);
  });
}

interface SettingsEdit extends ReturnType<SettingsFormat['add']> {
  clientFile: ClientFile;
  /** This is undefined if the file did not exist. */
  before: string | undefined;
}

/** Puts the entries into one client's files, and returns the files that changed. */
export async function addToClientFiles(
  stateFolder: string,
  clientFiles: ClientFile[],
  { groups, server }: WantedEntries,
): Promise<string[]> {
  const made = await new Writer(stateFolder, undefined).commit(async (read) => {
    const edits: SettingsEdit[] = [];
    for (const clientFile of clientFiles) {
      const before = await read(clientFile.file);
      const entries = {
        groups: clientFile.parts.includes('hooks') ? groups : undefined,
        server: clientFile.parts.includes('server') ? server : undefined,
      };
      const add = (): ReturnType<SettingsFormat['add']> =>
        chooseFormat(clientFile).add(before ?? '', clientFile, entries);
      edits.push({ clientFile, before, ...leaveAloneOnFailure(clientFile, add) });
    }
    // The record comes first, so that an install which is killed can still be taken back.
    for (const edit of edits) recordEdit(stateFolder, edit);
    return {
      texts: new Map(edits.map(({ clientFile, text }) => [clientFile.file, text])),
      records: {},
      edits,
    };
  });
  // A new file is made private, since a client may store its sign-in there later and keeps the mode that it finds.
  for (const { clientFile, before } of made.edits)
    if (before === undefined) chmodSync(clientFile.file, 0o600);
  return made.edits
    .filter(({ before, text }) => before !== text)
    .map(({ clientFile }) => clientFile.file);
}

/** Stores what an uninstall needs in order to leave the file as the first install found it. */
function recordEdit(stateFolder: string, { clientFile, before, blanks }: SettingsEdit): void {
  const earlier = readEdited(stateFolder, clientFile.file);
  const missing = listUpwards(dirname(clientFile.file)).filter((folder) => !existsSync(folder));
  storeEdited(stateFolder, {
    ...clientFile,
    parts: [...new Set([...(earlier?.parts ?? []), ...clientFile.parts])],
    blanks: { ...earlier?.blanks, ...blanks },
    blankText: before?.trim() ? earlier?.blankText : before,
    madeFolders: missing.length > 0 ? missing : (earlier?.madeFolders ?? []),
  });
}

/** Takes Freshlist out of each of these files that no set-up needs. Returns the files that changed, and adds to `failures`. */
export async function clearUnneeded(
  stateFolder: string,
  clientFiles: ClientFile[],
  failures: unknown[],
): Promise<string[]> {
  // A set-up that cannot be read may need any of the files.
  if (readSetUps(stateFolder).some(({ setUp }) => !setUp)) return [];
  // One file may be known by two names, as a link and as its target.
  const needed = listSetUps(stateFolder)
    .flatMap(({ clients }) => Object.values(clients))
    .flatMap(({ files }) => files.map(resolveFolder));
  const cleared: string[] = [];
  for (const clientFile of clientFiles.filter(({ file }) => !needed.includes(resolveFolder(file))))
    await clearClientFile(stateFolder, clientFile).then(
      (changed) => changed && cleared.push(clientFile.file),
      (error: unknown) => failures.push(error),
    );
  return cleared;
}

/** Takes Freshlist out of one file. A file or a folder that an install made goes too, if nothing else is in it. */
async function clearClientFile(stateFolder: string, clientFile: ClientFile): Promise<boolean> {
  const edited: Partial<EditedFile> = readEdited(stateFolder, clientFile.file) ?? {};
  const { hooks, server } = inspectClientFile(clientFile);
  const hasEntries = hooks.length > 0 || isOwnServer(server);
  const changed = hasEntries && (await removeEntries(stateFolder, clientFile, edited));
  for (const folder of edited.madeFolders ?? []) ignoreFailure(() => rmdirSync(folder));
  forgetEdited(stateFolder, clientFile.file);
  return changed;
}

/** Returns whether the file changed. */
async function removeEntries(
  stateFolder: string,
  clientFile: ClientFile,
  { blanks = {}, blankText }: Partial<EditedFile>,
): Promise<boolean> {
  const { file } = clientFile;
  const format = chooseFormat(clientFile);
  const { changed } = await new Writer(stateFolder, undefined).commit(async (read) => {
    const before = await read(file);
    const text = leaveAloneOnFailure(clientFile, () =>
      format.remove(before ?? '', clientFile, blanks),
    );
    // A link is emptied and not deleted, since deleting would take the file out of the user's dotfiles.
    const emptied = lstatSync(file).isSymbolicLink() ? format.emptyText : undefined;
    const after = text || (blankText ?? emptied);
    return { texts: new Map([[file, after]]), records: {}, changed: after !== before };
  });
  return changed;
}
