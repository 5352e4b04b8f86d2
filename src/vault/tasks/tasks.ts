import { qualifyId } from '../../core/address';
import { linkIn } from '../../sources';
import { getOrMake, groupBy } from '../../core/collections';
import type { Candidate } from '../../core/lists';
import { tagsIn } from '../../core/tags';
import { copyFields, isOpen, type Task } from '../../core/task';
import { mixRevision } from '../../core/task-notes';
import { noteName } from '../../core/words';
import { revisionFrom } from '../../disk/digest';
import { isWithin, joinPath } from '../../disk/paths';
import { isTask, isWork, findParent, type Entry } from '../../markdown/tasks/entry';
import { estimateIn } from '../../markdown/fields/estimates';
import { idFrom, computeId, computeLineRevision, describeNotes } from './ids';
import type { Note } from '../notes/note';
import type { Layout } from '../settings/layouts';

/** A home is what a task takes from the vault that it is in. A scan has all of that. */
export interface TaskHome {
  label: string | undefined;
  layout: Pick<Layout, 'projectsFolder'>;
}

export function toTask(
  note: Pick<Note, 'path' | 'day' | 'entries' | 'savedBlocks'>,
  entry: Entry,
  { label, layout }: TaskHome,
): Task {
  const { path, day, savedBlocks } = note;
  const parent = findParent(note, entry);
  const { kind, title, extras } = entry;
  const notes = describeNotes(entry);
  return {
    id: qualifyId(computeId(path, entry), label),
    revision: mixRevision(computeLineRevision(path, entry), notes?.notesRevision),
    source: 'vault',
    vault: label,
    kind,
    ...copyFields(entry),
    tags: extras?.tags ? [...new Set([...extras.tags, ...tagsIn(title)])] : tagsIn(title),
    path,
    line: entry.item.line,
    noteDay: entry.day ?? day,
    project: extras?.project ?? findProjectName(path, layout.projectsFolder),
    parentId: parent && qualifyId(computeId(path, parent), label),
    minutes: extras?.minutes ?? estimateIn(title),
    marker: entry.isMarker && isOpen(entry) ? true : undefined,
    unsaved: savedBlocks && !Object.hasOwn(savedBlocks, entry.block) ? true : undefined,
    ...notes,
  };
}

/** Finds the project whose note or folder holds a path. */
export function findProjectName(
  path: string,
  projectsFolder: string | undefined,
): string | undefined {
  if (projectsFolder === undefined || !isWithin(path, projectsFolder)) return undefined;
  const [name = '', inside] = path.slice(joinPath(projectsFolder, '').length).split('/', 2);
  return inside === undefined ? noteName(name) : name;
}

/** Makes the task that stands for a whole note in the inbox folder. */
export const noteAsTask = ({ path }: Note, { label }: Pick<TaskHome, 'label'>): Task => ({
  id: qualifyId(idFrom(path, ''), label),
  revision: revisionFrom([path]),
  source: 'vault',
  vault: label,
  kind: 'note',
  title: noteName(path),
  status: 'open',
  tags: [],
  path,
  line: 1,
});

/**
 * The task cache makes each task when it is first asked for, since its id and revision are hashes
 * and most tasks are never shown. The task is then kept for as long as its note is unchanged.
 */
export class TaskCache {
  private readonly byEntry = new WeakMap<Entry, Task>();

  constructor(
    readonly projectsFolder: string | undefined,
    readonly label: string | undefined,
  ) {}

  /** The task is shared between reads, so a caller that adds to it must copy it. */
  get(note: Note, entry: Entry): Task {
    return getOrMake(this.byEntry, entry, () =>
      toTask(note, entry, { label: this.label, layout: this }),
    );
  }

  openByProject(notes: Note[]): Map<string, Task[]> {
    const tasks = notes.flatMap((note) => {
      const home = findProjectName(note.path, this.projectsFolder);
      // Outside the projects folder only a task file has a project, and every task file has ties.
      return ((home ?? note.summary?.hasTies) ? note.entries : [])
        .filter((entry) => (entry.extras?.project ?? home) && isTask(entry) && isWork(entry))
        .map((entry) => this.get(note, entry));
    });
    return groupBy(tasks, ({ project = '' }) => project);
  }

  all(notes: Note[], inboxNotes: Note[]): Task[] {
    return notes
      .flatMap((note) => note.entries.map((entry) => this.get(note, entry)))
      .concat(inboxNotes.map((note) => noteAsTask(note, this)));
  }
}

export const makeTaskCache = (projectsFolder?: string, label?: string): TaskCache =>
  new TaskCache(projectsFolder, label);

/**
 * Lists the other names of the item that a line stands for. An icon bullet stands for no item, and
 * so hides none.
 */
export function listLineAliases(
  { sharedId, name, isMarker }: Entry,
  label: string | undefined,
): string[] {
  if (isMarker) return [];
  const aliases = sharedId ? [qualifyId(`🆔 ${sharedId}`, label)] : [];
  const link = linkIn(name);
  return link ? [...aliases, link.alias] : aliases;
}

export const toCandidate = (task: Task, note: Note, entry: Entry): Candidate => ({
  task,
  parent: findParent(note, entry)?.title,
  isStep: entry.extras?.isStep,
  aliases: listLineAliases(entry, task.vault),
  linksTo: entry.isMarker ? undefined : linkIn(entry.name),
});
