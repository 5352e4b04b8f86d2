import { statSync } from 'node:fs';
import { getOrMake } from '../../core/collections';
import { buildDayReader } from '../../core/clock';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { ignoreCodes } from '../../disk/errors';
import { findParentFolder, isHidden, pathWithin } from '../../disk/paths';
import { realPath } from '../../disk/real-path';
import { isInboxList } from '../../markdown/notes/note';
import type { History } from './history';
import type { VaultContents } from './contents';
import { makeCopyMemory } from './copies';
import { DayRules, findOldestCarried } from './day-rules';
import { compileHabits } from './habits';
import type { Layout } from '../settings/layouts';
import { findIgnored } from '../settings/skip';
import { findConflictCopies } from '../notes/conflicts';
import type { DailyNotes } from '../notes/daily';
import { CONFLICT, type Listing } from '../files/listing';
import { blankNote, type Note, type NoteEntry } from '../notes/note';
import { isProjectNote, loadProjects, VaultProjects } from '../notes/projects';
import type { VaultScan } from '../notes/scan';
import { makeTaskCache } from './tasks';
import { TimeSlicer } from '../files/time-slicer';

/**
 * Checks every note. Recent daily notes, the inbox and projects matter most and change most, so
 * they are read in full. The other notes are stat-ed, and read if they may have changed.
 */
export async function readContents(
  scan: VaultScan,
  today: Day,
  history: History,
): Promise<VaultContents> {
  const { files, layout, config, syntax, cache } = scan;
  scan.notes.readIndex();
  const daily = await scan.daily();
  const { days } = daily;
  const { rules, isIgnored } = findIgnored(files, layout, days);
  const listing = await scan.listAll();
  for (const { path, code, message } of [...listing.problems, ...daily.problems])
    if (!isIgnored(path)) files.report(path, code, message);

  const paths = listPathsToRead(scan, listing, daily).filter(
    (path) => path !== layout.template?.path,
  );
  const oldestRecent = findOldestCarried(config, today);

  const readPaths: string[] = [];
  const found: Note[] = [];
  const filteredNotes: Note[] = [];
  const slicer = new TimeSlicer();
  let noteCount = 0;
  const waiting: Promise<void>[] = [];
  const add = (note: Note | Refusal): void => {
    if (note instanceof Refusal) return;
    readPaths.push(note.path);
    if (rules.length > 0 && isIgnored(note.path)) {
      if (note.summary) filteredNotes.push(note);
      return;
    }
    noteCount++;
    if (note.summary ?? note.filtered ?? note.events) found.push(note);
    for (const { code, line, message } of note.flaws) files.report(note.path, code, message, line);
  };
  for (const path of paths) {
    if (slicer.shouldYield()) await slicer.yieldTurn();

    const day = days.get(path);
    const isReadInFull = day
      ? day >= oldestRecent
      : isInboxList(path) ||
        path === layout.journal ||
        isInboxNote(path, layout.inboxFolder) ||
        isProjectNote(path, layout.projectsFolder);
    const note = isReadInFull ? scan.read(path, day) : scan.check(path, day);
    if (note instanceof Promise) waiting.push(note.then(add));
    else add(note);
  }
  await Promise.all(waiting);
  files.expect(daily.findNote(today).path);
  for (const path of scan.notes.keepOnly(readPaths)) files.expect(path);
  scan.notes.updateIndex();

  const conflicts = findConflictCopies(found.sort(byPath), files);
  for (const { path } of conflicts) files.report(path, 'conflict', CONFLICT);
  const isHabit = cache.keep(compileHabits, await scan.template(), syntax);
  const projects = new VaultProjects(scan, await loadProjects(scan));
  const rulesByDay = new Map<Day, DayRules<VaultContents>>();
  const contents: VaultContents = {
    notes: found.filter((note) => !conflicts.has(note)),
    filteredNotes: filteredNotes.sort(byPath),
    inboxNotes: await readInboxNotes(scan),
    projects,
    syntax,
    layout,
    carryOverDays: config.carryOverDays,
    isArchived: projects.isArchived,
    isHabit,
    findDoneDay: (note, entry) => findDoneDay({ note, entry }, history, layout),
    tickedPaths: new Set(history.finished.map(({ path }) => path)),
    toDay: buildDayReader(config),
    tasks: cache.keep(makeTaskCache, layout.projectsFolder, scan.label),
    copyMemory: cache.keep(makeCopyMemory, syntax, isHabit),
    noteCount,
    skipRules: [...scan.skip.rules, ...rules],
    getRules: (day) => getOrMake(rulesByDay, day, () => new DayRules(contents, day)),
  };
  return contents;
}

export function findDoneDay(
  { note, entry }: NoteEntry,
  history: History,
  { period }: Layout,
): Day | undefined {
  // A repeating task file records the day that was due, which need not be the day that it was done.
  const known =
    entry.kind === 'file' || !entry.doneOn ? history.findFinish(note.path, entry)?.day : undefined;
  // A week's note does not say on which of its days a task was ticked.
  return known ?? entry.doneOn ?? entry.day ?? (period ? undefined : note.day);
}

const byPath = (a: Note, b: Note): number => (a.path < b.path ? -1 : 1);

/** A note that two paths lead to is read once: as the daily note, if one of them is that. */
function listPathsToRead(
  { files, layout }: VaultScan,
  { notes }: Listing,
  { days, listing }: DailyNotes,
): string[] {
  if (days.size === 0) return notes;
  const real = (path: string): string => realPath(files.absolute(path));
  const isPlain =
    pathWithin(real(''), real(layout.dailyFolder)) === layout.dailyFolder &&
    !isHidden(layout.dailyFolder);
  if (isPlain && listing.links.size === 0) return notes;
  const twins = new Set(
    [...days.keys()].flatMap((path) => [path, pathWithin(real(''), real(path))]),
  );
  return [
    ...notes.filter((path) => !twins.has(path)),
    ...[...days.keys()].filter((path) => !files.isExcluded(path)),
  ];
}

/** Lists the notes directly in the inbox folder, oldest first. */
export async function listInboxNotes(
  scan: VaultScan,
): Promise<Pick<Note, 'path' | 'modifiedAt'>[]> {
  const { files, layout } = scan;
  if (layout.inboxFolder === undefined) return [];
  const { days } = await scan.daily();
  const { notes, links, problems } = await scan.list(layout.inboxFolder, 0);
  for (const { path, code, message } of problems) files.report(path, code, message);
  const modifiedAt = (path: string): number =>
    ignoreCodes(['ENOENT', 'EACCES'], () => statSync(files.absolute(path)).mtimeMs) ?? Date.now();
  return [...notes, ...[...links].filter((path) => !files.isExcluded(path))]
    .filter((path) => !days.has(path) && path !== layout.template?.path && !isInboxList(path))
    .map((path) => ({ path, modifiedAt: modifiedAt(path) }))
    .sort((a, b) => a.modifiedAt - b.modifiedAt);
}

/** A note that cannot be read is still in the Inbox, under its name. */
async function readInboxNotes(scan: VaultScan): Promise<Note[]> {
  const read = (await listInboxNotes(scan)).map(async (listed) => {
    const note = await scan.read(listed.path);
    return note instanceof Refusal ? blankNote(listed.path, listed.modifiedAt) : note;
  });
  // A task file is listed as the task that it is.
  return (await Promise.all(read)).filter(({ entries }) => entries[0]?.kind !== 'file');
}

const isInboxNote = (path: string, inboxFolder: string | undefined): boolean =>
  inboxFolder !== undefined &&
  path.startsWith(inboxFolder) &&
  findParentFolder(path) === inboxFolder;
