// This file changes a client's files on the disk, all of one client's or none.
import { chmodSync, existsSync, lstatSync, readFileSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import { describeCause, ignoreCodes } from '../../disk/errors';
import { Writer } from '../../disk/writer';
import { decode } from '../../markdown/text/encoding';
import { isOwnServer } from './command';
import { listUpwards, resolveFolder } from './folders';
import type { Entries, Findings, Format } from './format';
import { JSON_FORMAT } from './json-settings';
import type { Place } from './places';
import { forgetEdited, readEdited, storeEdited, type Edited } from './records';
import { listSetUps, readSetUps } from './store';
import { TOML_FORMAT } from './toml-settings';

const chooseFormat = ({ client, parts }: Place): Format =>
  client === 'codex' && parts.includes('server') ? TOML_FORMAT : JSON_FORMAT;

function leaveAloneOnFailure<T>({ file }: Place, step: () => T): T {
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
export function inspectPlace(place: Place): Findings {
  return leaveAloneOnFailure(place, () => {
    const text = readText(place.file);
    return chooseFormat(place).read(text.includes('freshlist') ? text : '', place);
  });
}

/** Returns the files that changed. */
export async function addToPlaces(
  stateFolder: string,
  places: Place[],
  { groups, server }: Entries,
): Promise<string[]> {
  const made = await new Writer(stateFolder, undefined).commit(async (read) => {
    const edits = [];
    for (const place of places) {
      const before = await read(place.file);
      const entries = {
        groups: place.parts.includes('hooks') ? groups : undefined,
        server: place.parts.includes('server') ? server : undefined,
      };
      const add = (): ReturnType<Format['add']> =>
        chooseFormat(place).add(before ?? '', place, entries);
      edits.push({ place, before, ...leaveAloneOnFailure(place, add) });
    }
    // The record comes first, so that an install which is killed can still be taken back.
    for (const { place, before, blanks } of edits) {
      const earlier = readEdited(stateFolder, place.file);
      const missing = listUpwards(dirname(place.file)).filter((folder) => !existsSync(folder));
      storeEdited(stateFolder, {
        ...place,
        parts: [...new Set([...(earlier?.parts ?? []), ...place.parts])],
        blanks: { ...earlier?.blanks, ...blanks },
        blankText: before?.trim() ? earlier?.blankText : before,
        madeFolders: missing.length > 0 ? missing : (earlier?.madeFolders ?? []),
      });
    }
    return {
      texts: new Map(edits.map(({ place, text }) => [place.file, text])),
      records: {},
      edits,
    };
  });
  // A client will keep its sign-in in some of these files, and keeps the mode that it finds.
  for (const { place, before } of made.edits)
    if (before === undefined) chmodSync(place.file, 0o600);
  return made.edits.filter(({ before, text }) => before !== text).map(({ place }) => place.file);
}

/** Takes Freshlist out of each of these places that no set-up needs. Returns the files that changed, and adds to `failures`. */
export async function clearUnneeded(
  stateFolder: string,
  places: Place[],
  failures: unknown[],
): Promise<string[]> {
  // A set-up that cannot be read may need any of the files.
  if (readSetUps(stateFolder).some(({ setUp }) => !setUp)) return [];
  // One file may be known by two names, as a link and as its target.
  const needed = listSetUps(stateFolder)
    .flatMap(({ clients }) => Object.values(clients))
    .flatMap(({ files }) => files.map(resolveFolder));
  const cleared: string[] = [];
  for (const place of places.filter(({ file }) => !needed.includes(resolveFolder(file))))
    await clearPlace(stateFolder, place).then(
      (changed) => changed && cleared.push(place.file),
      (error: unknown) => failures.push(error),
    );
  return cleared;
}

/** Takes Freshlist out of one file. A file or a folder that an install made goes too, if nothing else is in it. */
async function clearPlace(stateFolder: string, place: Place): Promise<boolean> {
  const edited: Partial<Edited> = readEdited(stateFolder, place.file) ?? {};
  const { hooks, server } = inspectPlace(place);
  const { changed } =
    hooks.length === 0 && !isOwnServer(server)
      ? { changed: false }
      : await new Writer(stateFolder, undefined).commit(async (read) => {
          const before = await read(place.file);
          const text = leaveAloneOnFailure(place, () =>
            chooseFormat(place).remove(before ?? '', place, edited.blanks ?? {}),
          );
          // Deleting would go through a link, and take the file out of the user's dotfiles.
          const spare = lstatSync(place.file).isSymbolicLink()
            ? chooseFormat(place).emptyText
            : undefined;
          const after = text || (edited.blankText ?? spare);
          return { texts: new Map([[place.file, after]]), records: {}, changed: after !== before };
        });
  for (const folder of edited.madeFolders ?? []) ignoreFailure(() => rmdirSync(folder));
  forgetEdited(stateFolder, place.file);
  return changed;
}
