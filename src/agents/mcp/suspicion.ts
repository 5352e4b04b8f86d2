// A tool that reads no lists must still call back what went stale. Reading a whole vault for that would
// make a quick tool slow, so this file first looks at the few notes that could show a change.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { App } from '../../app/app';
import { groupBy } from '../../core/collections';
import type { Day } from '../../core/day';
import { ignoreFailure } from '../../core/failures';
import { isOpen } from '../../core/task';
import { isCheap, type Reading, type Source } from '../../sources/contract/source';
import { isVaultReading, readVaultFile, type Vault } from '../../vault';
import type { Seen } from '../memory/seen';

/** Some disks round a file's times down by as much as this. */
const COARSEST_TIME_MS = 2000;

/** This is what the last comparison with a reading of every vault left for the next call to look at. */
export interface LastCheck {
  day: Day;
  vaults: { since: number; dailyNote: string | undefined; projectNotes: string[] }[];
}

/** Says whether a file is missing, or may have been written since this time. */
export const mayHaveChanged = (file: string, since: number): boolean =>
  (ignoreFailure(() => statSync(file).ctimeMs) ?? Infinity) >= since - COARSEST_TIME_MS;

/** Returns undefined unless every vault was read. */
export function describeCheck(app: App, readings: Reading[]): LastCheck | undefined {
  const ofVaults = readings.filter(isVaultReading);
  if (ofVaults.length < app.vaults.length) return undefined;
  const { day } = app.clock();
  const vaults = ofVaults.map((reading) => ({
    since: Date.parse(reading.status.readAt ?? ''),
    dailyNote: reading.lists(day).dailyNote?.path,
    projectNotes: reading.contents.projects.all.flatMap(({ path }) => path ?? []),
  }));
  return { day, vaults };
}

/** Lists the sources that may have changed something that was seen. One that is expensive to read is left for a list. */
export function listSuspects(app: App, seen: Seen, check: LastCheck | undefined): Source[] {
  const told = seen.tasks.listTold();
  if (told.length === 0 && seen.projects.isEmpty) return [];
  const names = new Set(told.map(([, { source }]) => source));
  const others = app.sources.filter(
    (source) => source.name !== 'vault' && isCheap(source) && names.has(source.name),
  );
  const isCurrent =
    check?.day === app.clock().day &&
    app.vaults.every((vault, index) => {
      const last = check.vaults[index];
      return last && ignoreFailure(() => looksUnchanged(vault, seen, last, check.day));
    });
  return isCurrent ? others : [...app.vaults, ...others];
}

function looksUnchanged(
  vault: Vault,
  { tasks, projects }: Seen,
  { since, dailyNote, projectNotes }: LastCheck['vaults'][number],
  today: Day,
): boolean {
  const isUntouched = (path: string): boolean => !mayHaveChanged(join(vault.root, path), since);
  if (!projects.isEmpty && !projectNotes.every(isUntouched)) return false;

  const own = tasks
    .listTold()
    .filter(([, told]) => told.source === 'vault' && told.vault === vault.label)
    .map(([id, told]) => ({ told, ...tasks.findDetails(id) }));
  // A line of an earlier day can be rolled over to today's note, and finished there.
  const mayRollOver = own.some(({ told }) => isOpen(told) && (told.noteDay ?? today) < today);
  if (
    mayRollOver &&
    dailyNote &&
    !isUntouched(dailyNote) &&
    existsSync(join(vault.root, dailyNote))
  )
    return false;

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
