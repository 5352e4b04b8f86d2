// A tool that reads no lists must still report what went stale. Reading a whole vault for that would
// make a quick tool slow, so this file first looks at the few notes that could show a change.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { App } from '../../app/app';
import { groupBy } from '../../core/collections';
import type { Day } from '../../core/day';
import { ignoreFailure } from '../../core/failures';
import { isOpen } from '../../core/task';
import { isCheap, type Reading, type Source } from '../../sources/contract/source';
import { isVaultReading, readVaultFile, type Vault, type VaultReading } from '../../vault';
import type { Seen } from '../memory/seen';

/** Some disks round a file's times down by as much as this. */
const COARSEST_TIME_MS = 2000;

/** This is what the last comparison with a reading of every vault left for the next call to look at. */
export interface LastCheck {
  day: Day;
  /** The key is a vault's label, which is undefined while only one is open. */
  vaults: Map<string | undefined, CheckedVault>;
}

interface CheckedVault {
  /** The vault's read began at this time. */
  since: number;
  dailyNote: string | undefined;
  projects: { name: string; path: string | undefined }[];
}

/** Says whether a file is missing, or may have been written since this time. */
export const mayHaveChanged = (file: string, since: number): boolean =>
  (ignoreFailure(() => statSync(file).ctimeMs) ?? Infinity) >= since - COARSEST_TIME_MS;

/** Returns undefined unless every vault was read. */
export function describeCheck(app: App, readings: Reading[]): LastCheck | undefined {
  const ofVaults = readings.filter(isVaultReading);
  if (ofVaults.length < app.vaults.length) return undefined;
  const { day } = app.clock();
  const describe = (reading: VaultReading): CheckedVault => ({
    since: Date.parse(reading.status.readAt ?? ''),
    dailyNote: reading.lists(day).dailyNote?.path,
    projects: reading.contents.projects.all.map(({ name, path }) => ({ name, path })),
  });
  return { day, vaults: new Map(ofVaults.map((each) => [each.status.vault, describe(each)])) };
}

/** Selects the sources that may have changed something that was seen. An expensive one waits until a tool reads the lists anyway. */
export function selectSuspects(
  app: App,
  sources: Source[],
  seen: Seen,
  check: LastCheck | undefined,
): Source[] {
  if (sources.length === 0) return [];
  const names = new Set(seen.tasks.listTold().map(([, { source }]) => source));
  if (!seen.projects.isEmpty) names.add('vault');
  const suspects = sources.filter((source) => isCheap(source) && names.has(source.name));
  const isCurrent = (vault: Vault): boolean | undefined => {
    const last = check?.day === app.clock().day && check.vaults.get(vault.label);
    return last && ignoreFailure(() => looksUnchanged(vault, seen, last, check.day));
  };
  // The next check counts from one reading of every vault, so they are read together.
  const areVaultsCurrent = names.has('vault') && app.vaults.every(isCurrent);
  return suspects.filter(({ name }) => name !== 'vault' || !areVaultsCurrent);
}

/** Says whether the notes of all the projects and tasks that were seen of a vault still hold them as they were. */
function looksUnchanged(
  vault: Vault,
  { tasks, projects }: Seen,
  { since, dailyNote, projects: all }: CheckedVault,
  today: Day,
): boolean {
  const isUntouched = (path: string): boolean => !mayHaveChanged(join(vault.root, path), since);
  const shown = projects.isEmpty
    ? []
    : all.filter(({ name }) => projects.has({ vault: vault.label, name }));
  if (shown.some(({ path }) => path && !isUntouched(path))) return false;

  const own = tasks
    .listTold()
    .filter(([, told]) => told.source === 'vault' && told.vault === vault.label)
    .map(([id, told]) => ({ told, ...tasks.findDetails(id) }));
  // A line of an earlier day can be rolled over to today's note, and finished there.
  const mayRollOver = own.some(({ told }) => isOpen(told) && (told.noteDay ?? today) < today);
  const isDailyNoteWritten = (path: string): boolean =>
    !isUntouched(path) && existsSync(join(vault.root, path));
  if (mayRollOver && dailyNote && isDailyNoteWritten(dailyNote)) return false;

  return [...groupBy(own, ({ path }) => path)].every(([path, inNote]) => {
    if (path === undefined) return false;
    if (isUntouched(path)) return true;
    const text = readVaultFile(vault.root, path);
    if (text === undefined) return false;
    const now = new Set(
      vault
        .tasksIn(path, inNote[0]?.told.noteDay, text)
        .map(({ id, revision, status }) => `${id} ${revision} ${status}`),
    );
    return inNote.every(
      ({ kind, told }) => kind === 'note' || now.has(`${told.id} ${told.revision} ${told.status}`),
    );
  });
}
