// This file lists the notes that Freshlist reads, whether or not they have tasks.
import { statSync } from 'node:fs';
import type { Day } from '../../core/day';
import { ignoreFailure } from '../../core/failures';
import { findIgnored } from '../settings/skip';
import { isProjectNote } from './projects';
import type { VaultScan } from './scan';

export async function listReadNotes(scan: VaultScan): Promise<Set<string>> {
  const { files, layout } = scan;
  const { days } = await scan.daily();
  const { isIgnored } = findIgnored(files, layout, days);
  const { notes, links } = await scan.listAll();
  const listed = notes.filter((path) => !isIgnored(path) && path !== layout.template?.path);
  // The listing leaves out links to other notes, but a daily note or a project is read through one.
  const linked = [...links].filter((path) => isProjectNote(path, layout.projectsFolder));
  const read = new Set(listed);
  for (const path of [...days.keys(), ...linked])
    if (!read.has(path) && !files.isExcluded(path)) read.add(path);
  return read;
}

/** Lists the notes that were last written on this day, the newest first. */
export async function listChangedNotes(
  scan: VaultScan,
  today: Day,
  toDay: (instant: number) => Day,
): Promise<string[]> {
  // Files are stamped by the system's clock, even while `--now` names another day.
  const days = [today, toDay(Date.now())];
  return [...(await listReadNotes(scan))]
    .flatMap((path) => {
      // A note that has gone since the scan is left out.
      const at = ignoreFailure(() => statSync(scan.files.absolute(path)).mtimeMs);
      return at !== undefined && days.includes(toDay(at)) ? { path, at } : [];
    })
    .sort((a, b) => b.at - a.at)
    .map(({ path }) => path);
}
