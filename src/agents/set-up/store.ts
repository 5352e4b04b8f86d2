// This file reads the stored set-ups. The guard loads it on every tool call, so it stays light.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { pathsIn } from '../../disk/lenient-reads';
import { listUpwards, mapToMainWorktree, resolveFolder } from './folders';

export const SET_UP_FORMAT = 1;

/** A set-up says what agents read in one folder. It holds no secret. */
export interface SetUp {
  /** This is the real path of the folder that it was made in, or null if it applies everywhere. */
  folder: string | null;
  /** The home folder is stored, since a client may strip the variable that names it. */
  home: string;
  /** These paths are absolute, and may lead through links. */
  vaults: string[];
  /** Each other source that is on has its settings here. */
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

/** Finds the set-up that covers a client's working folder. Never throws. */
export const findSetUp = (stateFolder: string, folder: string, client: string): SetUp | undefined =>
  chooseSetUp(listSetUps(stateFolder, client), folder);

/** Finds a working folder's set-up, unless the folder is in `marked`, another vault that lies inside what the set-up covers. */
export function findNearerSetUp(
  stateFolder: string,
  folder: string,
  marked: string | undefined,
): SetUp | undefined {
  const setUps = listSetUps(stateFolder);
  const setUp = chooseSetUp(setUps, folder);
  if (!setUp || !marked) return setUp;
  const vault = mapToMainWorktree(resolveFolder(marked));
  const isOwn = [setUp.folder ?? [], setUp.vaults]
    .flat()
    .some((own) => mapToMainWorktree(resolveFolder(own)) === vault);
  return isOwn || chooseSetUp([setUp], dirname(vault)) === undefined ? setUp : undefined;
}

/**
 * The nearest folder wins. At one folder, the set-up made there comes before one whose vault it is.
 * Of several that share a vault, its folder gets the one that shows the least besides.
 */
export function chooseSetUp(setUps: SetUp[], workingFolder: string): SetUp | undefined {
  if (setUps.length === 0) return undefined;
  const start = resolveFolder(workingFolder);
  const inMain = mapToMainWorktree(start);
  const bySize = setUps.toSorted((one, other) => countSources(one) - countSources(other));
  const candidates = bySize.map((setUp) => ({
    setUp,
    inMain: setUp.folder && mapToMainWorktree(setUp.folder),
    vaults: setUp.vaults.map(resolveFolder),
  }));
  const aboveMain = listUpwards(inMain);
  // The folders that hold only this worktree come first, and then those that hold the main one.
  const aboveOwn = listUpwards(start).filter((folder) => !aboveMain.includes(folder));
  for (const folder of [...aboveOwn, ...aboveMain]) {
    const reaching = candidates.filter(
      ({ setUp }) => folder === start || (folder !== setUp.home && folder !== dirname(folder)),
    );
    const twin = mapToMainWorktree(folder);
    const found =
      reaching.find(({ setUp }) => setUp.folder === folder) ??
      reaching.find((candidate) => candidate.inMain === twin) ??
      reaching.find(({ vaults }) => vaults.includes(folder));
    if (found) return found.setUp;
  }
  return setUps.find(({ folder }) => folder === null);
}

const countSources = ({ vaults, sources }: SetUp): number =>
  vaults.length + Object.keys(sources).length;

const isText = (value: unknown): value is string => typeof value === 'string';
const isTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);

/** This checks by hand, since loading zod would take longer than the guard may. */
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
