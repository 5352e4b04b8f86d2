// Agents ask about projects often, so this reads the few notes that can bear on them, and not the whole vault.
import type { SourceStatus } from '../../core/answers';
import type { Day } from '../../core/day';
import { once } from '../../core/once';
import { Refusal } from '../../core/refusal';
import { isWithin } from '../../disk/paths';
import { mayBeIn } from '../../markdown/fields/task-file-format';
import { isInboxList } from '../../markdown/notes/note';
import { listNotes } from '../files/listing';
import type { Note } from '../notes/note';
import { loadProjects, VaultProjects, type Project } from '../notes/projects';
import { toVaultStatus, type VaultScan } from '../notes/scan';
import { findIgnored } from '../settings/skip';
import type { NoteSet } from './note-set';
import { DayRules } from './day-rules';
import type { History } from './history';
import { findDoneDay, readContents } from './read-contents';
import { findProjectName } from './tasks';
import { VaultWork } from './work';

export interface WantedProjects {
  /** A project whose name fails this test is returned as if it had no note, since that is not read. */
  isNamed: (name: string) => boolean;
  /** Chooses the projects whose drift is wanted, since finding it takes many more notes. */
  choose: (projects: Project[]) => Project[];
  /** The drift is to go by every note of the vault, and not only by the likely ones. */
  readsEveryNote?: boolean;
}

export interface ProjectsLookUp {
  projects: Project[];
  /** These tasks bear on the drift of the chosen projects. */
  work: VaultWork;
  status: SourceStatus;
}

export async function lookUpProjects(
  scan: VaultScan,
  { isNamed, choose, readsEveryNote }: WantedProjects,
  today: Day,
  history: History,
): Promise<ProjectsLookUp> {
  const loaded = new VaultProjects(scan, await loadProjects(scan, isNamed));
  // The answers are bare arrays, in which an unreadable projects folder would look like an empty one.
  const failure = scan.files.problems.find(({ path }) => path === scan.layout.projectsFolder);
  if (failure) throw new Refusal(failure.code, `${failure.path ?? ''}: ${failure.message}`);
  const ownNotes = loaded.all.flatMap((project) => project.loaded ?? []);
  const toContents = (notes: Note[], isArchived: NoteSet['isArchived'] = () => false): NoteSet => ({
    notes,
    syntax: scan.syntax,
    layout: scan.layout,
    carryOverDays: scan.config.carryOverDays,
    isArchived,
    isHabit: () => false,
    findDoneDay: (note, entry) => findDoneDay({ note, entry }, history, scan.layout),
  });
  const readEveryNote = once(() => readContents(scan, today, history));

  let rules = new DayRules(toContents(ownNotes), today);
  // Only a task that waits for one in another note makes it worth reading the rest of the vault.
  const waitsOutside = (note: Note): boolean => {
    const first = note.entries.some(({ dependsOn }) => dependsOn)
      ? rules.findFirstTask(note)
      : undefined;
    const isElsewhere = (id: string): boolean =>
      !note.entries.some(({ sharedId }) => sharedId === id);
    return first?.dependsOn?.some(isElsewhere) ?? false;
  };
  if (ownNotes.some(waitsOutside))
    rules = new DayRules(toContents((await readEveryNote()).notes), today);
  const projects = loaded.parseAll((note) => rules.findFirstTask(note));

  const chosen = choose(projects).filter(({ isActive }) => isActive);
  const contents =
    readsEveryNote && chosen.length > 0
      ? await readEveryNote()
      : toContents(await readLikelyNotes(scan, chosen), loaded.isArchived);
  const status = toVaultStatus(scan);
  return { projects, work: new VaultWork(scan, new DayRules(contents, today)), status };
}

/**
 * Reads where these projects' tasks are likely to be: their folders, the daily notes, the Inbox
 * list and task files.
 */
async function readLikelyNotes(scan: VaultScan, projects: Project[]): Promise<Note[]> {
  const { files, layout } = scan;
  if (projects.length === 0) return [];
  // An old daily note counts too, since an overdue task is ticked where it stands.
  const { days } = await scan.daily();
  const { isIgnored } = findIgnored(files, layout, days);
  const own = new Set(projects.flatMap(({ path }) => path ?? []));
  const paths = new Set([...own, ...days.keys(), ...(await listLikelyNotes(scan, projects))]);
  if (layout.journal) paths.add(layout.journal);
  const notes: Note[] = [];
  for (const path of paths) {
    if (files.isExcluded(path) || isIgnored(path) || path === layout.template?.path) continue;
    const loading = own.has(path) ? scan.read(path) : scan.check(path, days.get(path));
    const note = loading instanceof Promise ? await loading : loading;
    if (!(note instanceof Refusal) && note.summary) notes.push(note);
  }
  return notes;
}

/** Lists the top of the vault, these projects' folders and those of the task files, and no other. */
async function listLikelyNotes(
  { files, cache, skip, syntax, layout: { projectsFolder = '' } }: VaultScan,
  projects: Project[],
): Promise<string[]> {
  const names = new Set<string | undefined>(projects.map(({ name }) => name));
  const isInProject = (path: string): boolean => names.has(findProjectName(path, projectsFolder));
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
