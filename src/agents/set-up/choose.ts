// This file chooses the set-up that applies in a folder.
import { dirname } from 'node:path';
import { mapToMainWorktree, mapToOwnWorktree } from '../../disk/worktrees';
import { listUpwards } from '../../disk/paths';
import { resolveFolder } from '../../disk/real-path';
import { listSetUps, type SetUp } from './store';

/** Finds the set-up that covers a client's working folder. Never throws. */
export const findSetUp = (stateFolder: string, folder: string, client: string): SetUp | undefined =>
  withOwnVaults(chooseSetUp(listSetUps(stateFolder, client), folder), folder);

/** Each worktree reads and writes its own notes, so a vault in the repository gives way to this worktree's. */
const withOwnVaults = (setUp: SetUp | undefined, folder: string): SetUp | undefined =>
  setUp && { ...setUp, vaults: setUp.vaults.map((vault) => mapToOwnWorktree(vault, folder)) };

/**
 * Finds a working folder's set-up for the command line. `marked` is the nearest vault that has a layout's
 * marks. If that is another vault, and lies inside the folder that was set up, it is nearer and none is returned.
 */
export function findNearerSetUp(
  stateFolder: string,
  folder: string,
  marked: string | undefined,
): SetUp | undefined {
  const setUps = listSetUps(stateFolder);
  const setUp = withOwnVaults(chooseSetUp(setUps, folder), folder);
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
    // A set-up in the home folder or at a disk's root covers only that very folder, or it would reach every project.
    const reaching = candidates.filter(
      ({ setUp }) => folder === start || (folder !== setUp.home && folder !== dirname(folder)),
    );
    const folderInMain = mapToMainWorktree(folder);
    const found =
      reaching.find(({ setUp }) => setUp.folder === folder) ??
      reaching.find((candidate) => candidate.inMain === folderInMain) ??
      reaching.find(({ vaults }) => vaults.includes(folder));
    if (found) return found.setUp;
  }
  return setUps.find(({ folder }) => folder === null);
}

const countSources = ({ vaults, sources }: SetUp): number =>
  vaults.length + Object.keys(sources).length;
