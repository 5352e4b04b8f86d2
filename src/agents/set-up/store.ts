// This file reads the stored set-ups. The guard loads it on every tool call, so it stays light.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { pathsIn } from '../../disk/lenient-reads';

export const SET_UP_FORMAT = 1;

/** A set-up says what agents read in one folder. Its file is private to the user, since it holds the sources' secret settings. */
export interface SetUp {
  /** This is the real path of the folder that it was made in, or null if it applies everywhere. */
  folder: string | null;
  /** The home folder is stored, since a client may strip the variable that names it. */
  home: string;
  /** These paths are absolute, and may lead through links. */
  vaults: string[];
  /** This maps the name of each source that is on, apart from the vaults, to its settings. */
  sources: Record<string, Record<string, string>>;
  /** Only these clients get the set-up, whatever is installed in others for other folders. */
  clients: Record<string, ClientUse>;
}

export interface ClientUse {
  /** The set-up needs these files of the client's. A file is cleared when no set-up names it. */
  files: string[];
  /** The client has the server's tools, which `--settings` does not give it. */
  hasServer: boolean;
}

export const locateSetUps = (stateFolder: string): string => join(stateFolder, 'set-ups');

/** Reads each stored file. One that is damaged, or has a later format, gives no set-up. */
export function readSetUps(stateFolder: string): { file: string; setUp: SetUp | undefined }[] {
  return pathsIn(locateSetUps(stateFolder))
    .filter((file) => file.endsWith('.json'))
    .sort()
    .map((file) => ({ file, setUp: ignoreFailure(() => parseSetUp(readFileSync(file, 'utf8'))) }));
}

/** Lists every set-up, or those of one client. Never throws. */
export const listSetUps = (stateFolder: string, client?: string): SetUp[] =>
  readSetUps(stateFolder)
    .flatMap(({ setUp }) => setUp ?? [])
    .filter(({ clients }) => !client || client in clients);

const isText = (value: unknown): value is string => typeof value === 'string';
const isTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);

/** The record is checked by hand, since loading zod would take longer than the guard may. */
function parseSetUp(text: string): SetUp | undefined {
  const { format, ...setUp } = JSON.parse(text) as SetUp & { format: unknown };
  const isSound =
    format === SET_UP_FORMAT &&
    (setUp.folder === null || isText(setUp.folder)) &&
    isText(setUp.home) &&
    isTexts(setUp.vaults) &&
    Object.values(setUp.clients).every(({ files }) => isTexts(files)) &&
    Object.values(setUp.sources).every((settings) => isTexts(Object.values(settings)));
  return isSound ? setUp : undefined;
}
