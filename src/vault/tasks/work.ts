import { addDays, type Day } from '../../core/day';
import type { Reason } from '../../core/lists';
import { once } from '../../core/once';
import type { Wording, Work, WorkSource } from '../../core/project-work';
import { Refusal } from '../../core/refusal';
import { isFinished, isOpen } from '../../core/task';
import { isWithin } from '../../disk/paths';
import { isTask, type Entry } from '../../markdown/tasks/entry';
import { readWording, toGist } from '../../markdown/fields/gist';
import { isInboxList } from '../../markdown/notes/note';
import { mayBeIn } from '../../markdown/fields/task-file-format';
import type { History } from './history';
import type { Contents } from './contents';
import { LeftOutRules } from './left-out';
import { projectOf } from './tasks';
import { findIgnored } from '../settings/skip';
import { doneDayFinder } from './read-contents';
import { listNotes } from '../files/listing';
import { noteDayOf, type Note } from '../notes/notes';
import { archiveFinder, type LoadedProject } from '../notes/projects';
import type { VaultScan } from '../notes/scan';

/** An open line that is left out for one of these is no work that remains. */
const OUTDATED = new Set<Reason | undefined>([
  'superseded',
  'archived',
  'cancelled-parent',
  'marker',
]);

/** A line is compared by its `name`, which lacks the global filter. A task file's `name` is not its title. */
const toTitle = ({ kind, name, title }: Entry): string => (kind === 'file' ? title : name);

/** A card that was dragged to a lane of finished cards is done, with or without a tick. */
const hasEnded = (entry: Entry): boolean =>
  isFinished(entry) || Boolean(entry.extras?.isInDoneLane);

/** The tasks of these notes, as evidence about the projects. */
export function findWork(
  { cache, config, layout }: VaultScan,
  contents: Pick<Contents, 'notes' | 'syntax' | 'isArchived' | 'isHabit' | 'doneDayOf'>,
  today: Day,
): WorkSource {
  const rules = once(() => new LeftOutRules(contents, today));
  const oldestCarried = addDays(today, -config.carryOverDays);
  const wordingIn = (entry: Entry): Wording => {
    let wording = cache.wordings.get(entry);
    if (!wording)
      cache.wordings.set(entry, (wording = readWording(toTitle(entry), entry.extras?.tags)));
    return wording;
  };
  const toWork = (entry: Entry, home: string | undefined, doneOn?: Day): Work => {
    const named = entry.extras?.project;
    return {
      title: toTitle(entry),
      wording: wordingIn(entry),
      status: isOpen(entry) && hasEnded(entry) ? 'done' : entry.status,
      doneOn,
      project: named && toGist(named),
      filedUnder: named ?? home,
    };
  };
  const isTooOld = (note: Note, entry: Entry): boolean =>
    (noteDayOf({ note, entry }) ?? today) < oldestCarried && !(entry.due ?? entry.scheduled);

  return {
    ended(since) {
      const found: Work[] = [];
      for (const note of contents.notes) {
        const home = projectOf(note.path, layout.projectsFolder);
        for (const entry of note.entries) {
          if (!isTask(entry) || !hasEnded(entry)) continue;
          const doneOn = contents.doneDayOf(note, entry);
          if ((entry.extras?.project ?? home) !== undefined || (doneOn ?? '') >= since)
            found.push(toWork(entry, home, doneOn));
        }
      }
      return found;
    },
    open: (isWanted) =>
      contents.notes.flatMap((note) => {
        const verdicts = once(() => rules().verdictsOf(note));
        return note.entries
          .filter(
            (entry, index) =>
              isTask(entry) &&
              isOpen(entry) &&
              !hasEnded(entry) &&
              !isTooOld(note, entry) &&
              isWanted(wordingIn(entry)) &&
              !OUTDATED.has(verdicts()[index]?.reason),
          )
          .map((entry) => toWork(entry, projectOf(note.path, layout.projectsFolder)));
      }),
  };
}

/**
 * The evidence from only the notes in which these projects' tasks are likely to be: their own folders,
 * the daily notes, the Inbox list and task files.
 */
export async function lookUpWork(
  scan: VaultScan,
  projects: LoadedProject[],
  today: Day,
  history: History,
): Promise<WorkSource> {
  const { files, layout, syntax } = scan;
  if (projects.length === 0) return { ended: () => [], open: () => [] };
  // An old daily note counts too, since an overdue task is ticked where it stands.
  const { days } = await scan.daily();
  const { isIgnored } = findIgnored(
    files,
    layout,
    (path) => days.has(path) || path === layout.journal,
  );
  const paths = new Set([...days.keys(), ...(await listLikelyNotes(scan, projects))]);
  if (layout.journal) paths.add(layout.journal);
  for (const { path = '' } of projects) paths.delete(path);
  const loaded = projects.map((project) => project.loaded);
  for (const path of paths) {
    if (files.isExcluded(path) || isIgnored(path) || path === layout.template?.path) continue;
    const note = scan.check(path, days.get(path));
    loaded.push(note instanceof Promise ? await note : note);
  }
  const notes = loaded.flatMap((note) =>
    note && !(note instanceof Refusal) && note.hasEntries ? note : [],
  );
  const isArchived = archiveFinder(layout, projects);
  return findWork(
    scan,
    { notes, syntax, isArchived, isHabit: () => false, doneDayOf: doneDayFinder(scan, history) },
    today,
  );
}

/** Lists the top of the vault, these projects' folders and those of the task files, and no other. */
async function listLikelyNotes(
  { files, cache, skip, syntax, layout: { projectsFolder = '' } }: VaultScan,
  projects: LoadedProject[],
): Promise<string[]> {
  const names = new Set<string | undefined>(projects.map(({ name }) => name));
  const isInProject = (path: string): boolean => names.has(projectOf(path, projectsFolder));
  const isNeeded = (folder: string): boolean =>
    isInProject(`${folder}/`) ||
    isWithin(projectsFolder, folder) ||
    syntax.taskFiles.some(
      (format) => isWithin(folder, format.folder) || isWithin(format.folder, folder),
    );
  const skipsFolder = (folder: string): boolean => !isNeeded(folder) || skip.folder(folder);
  const { notes } = await listNotes({ files, cache, skip: { ...skip, folder: skipsFolder } }, '');
  return notes.filter(
    (path) =>
      isInProject(path) ||
      isInboxList(path) ||
      syntax.taskFiles.some((format) => mayBeIn(format, path)),
  );
}
