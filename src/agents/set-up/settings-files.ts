// This file changes a client's files on the disk, all of one client's or none.
import { chmodSync, existsSync, readFileSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { ignoreFailure, refuseOnFailure } from '../../core/failures';
import { ignoreCodes } from '../../disk/errors';
import { Writer } from '../../disk/writer';
import { decode } from '../../markdown/text/encoding';
import { listUpwards } from './folders';
import type { Entries, Format } from './format';
import { JSON_FORMAT } from './json-settings';
import type { Place } from './places';
import { forgetEdited, readEdited, storeEdited, type Edited } from './records';
import { TOML_FORMAT } from './toml-settings';

const chooseFormat = ({ client, parts }: Place): Format =>
  client === 'codex' && parts.includes('server') ? TOML_FORMAT : JSON_FORMAT;

const leaveAloneOnFailure = <T>({ file }: Place, step: () => T): T =>
  refuseOnFailure(
    'misconfigured',
    (cause) => `The settings in ${file} do not parse, and were left alone: ${cause}.`,
    step,
  );

const readText = (file: string): string =>
  decode(ignoreCodes(['ENOENT', 'ENOTDIR'], () => readFileSync(file)) ?? Buffer.alloc(0)).text;

/** Finds what a file holds of Freshlist's. A file that never names Freshlist need not parse. */
export function inspectPlace(place: Place): ReturnType<Format['read']> {
  return leaveAloneOnFailure(place, () => {
    const text = readText(place.file);
    return chooseFormat(place).read(text.includes('freshlist') ? text : '', place);
  });
}

/** Returns whether any file changed. */
export async function addToPlaces(
  stateFolder: string,
  places: Place[],
  { groups, server }: Entries,
): Promise<boolean> {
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
  return made.edits.some(({ before, text }) => before !== text);
}

/** Takes Freshlist out of one file. A file or a folder that an install made goes too, if nothing else is in it. */
export async function clearPlace(stateFolder: string, place: Place): Promise<boolean> {
  const edited: Partial<Edited> = readEdited(stateFolder, place.file) ?? {};
  const { hooks, server } = inspectPlace(place);
  const { changed } =
    hooks.length === 0 && server === undefined
      ? { changed: false }
      : await new Writer(stateFolder, undefined).commit(async (read) => {
          const before = await read(place.file);
          const text = leaveAloneOnFailure(place, () =>
            chooseFormat(place).remove(before ?? '', place, edited.blanks ?? {}),
          );
          const after = text || edited.blankText;
          return { texts: new Map([[place.file, after]]), records: {}, changed: after !== before };
        });
  for (const folder of edited.madeFolders ?? []) ignoreFailure(() => rmdirSync(folder));
  forgetEdited(stateFolder, place.file);
  return changed;
}
