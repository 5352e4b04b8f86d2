import { existsSync } from 'node:fs';
import { isActive, type ProjectNote } from '../../core/drift';
import { Refusal } from '../../core/refusal';
import { noteName } from '../../core/words';
import {
  folded,
  findParentFolder,
  isArchived,
  isWithin,
  joinPath,
  namePlaceholder,
} from '../../disk/paths';
import { firstLine } from '../../markdown/text/cursor';
import type { Entry } from '../../markdown/tasks/entry';
import { findFrontMatter } from '../../markdown/text/front-matter';
import { blankProject, parseProject } from '../../markdown/notes/project-note';
import { withoutCheckbox } from '../../markdown/styles/checkbox';
import type { Layout } from '../settings/layouts';
import { textOf, type Note } from './note';
import type { VaultScan } from './scan';

const PROJECT_NOTE_NAME = '_project.md';

export interface Project {
  name: string;
  /** Two vaults can each have a project of one name. This is the vault's name while several are open. */
  vault: string | undefined;
  /** Its folder, or its note if it has no folder. */
  home: string;
  /** Undefined for a folder with no project note. */
  path: string | undefined;
  isActive: boolean;
  note: ProjectNote;
}

/** A project whose note has been read, and not yet parsed. */
export interface LoadedProject extends Omit<Project, 'note' | 'isActive' | 'vault'> {
  loaded: Note | Refusal | undefined;
}

/** `<Name>/_project.md`, `<Name>/<Name>.md` or `<Name>.md`, in the projects folder. */
export function isProjectNote(path: string, projectsFolder: string | undefined): boolean {
  if (projectsFolder === undefined || !isWithin(path, projectsFolder)) return false;
  const folder = findParentFolder(path);
  if (folder === projectsFolder) return true;
  const name = folded(noteName(path));
  return (
    findParentFolder(folder) === projectsFolder &&
    (name === '_project' || name === folded(noteName(folder)))
  );
}

/** Reads nothing from the disk. It is a step of its own because most requests never need it. */
export function parseProjects(
  scan: VaultScan,
  projects: LoadedProject[],
  firstTaskOf: (note: Note) => Entry | undefined,
): Project[] {
  const isInArchive = archiveFinder(scan.layout, projects);
  return projects.map(({ name, home, path, loaded }) => {
    const note = parse(scan, loaded);
    const first = loaded && !(loaded instanceof Refusal) ? firstTaskOf(loaded) : undefined;
    const firstTask = first && {
      title: first.title,
      text: withoutCheckbox(firstLine(first.block)).trim(),
    };
    return {
      name,
      vault: scan.label,
      home,
      path,
      isActive: isActive(note) && !isInArchive(path ?? home),
      note: { ...note, firstTask },
    };
  });
}

/** Builds the function that says whether a path is in an archive, which a project is not for its name alone. */
export function archiveFinder(
  { projectsFolder = '' }: Layout,
  projects: LoadedProject[],
): (path: string) => boolean {
  const misnamed = projects.filter(
    ({ name, path }) => path && isArchived(name) && /\p{L}/u.test(name.replace(/archives?$/i, '')),
  );
  return (path) => {
    if (!isArchived(path)) return false;
    const project = misnamed.find((each) => each.path === path || isWithin(path, each.home));
    return (
      !project ||
      isArchived(projectsFolder) ||
      (path !== project.path && isArchived(path.slice(project.home.length)))
    );
  };
}

/** Spares most projects the YAML parser, which costs more than the rest of reading them. */
const isPlainlyActive = (text: string): boolean =>
  !text.includes('status::') &&
  findFrontMatter(text)
    ?.yaml.match(/status.*/gi)
    ?.join()
    .trim() === 'status: active';

/** Parses a project's note only when it is asked about, since most have no task for the day. */
export function inactiveStatusFinder(
  scan: VaultScan,
  projects: LoadedProject[],
): (name: string | undefined) => string | undefined {
  const byName = new Map<string | undefined, LoadedProject>(
    projects.map((project) => [project.name, project]),
  );
  return (name) => {
    const loaded = byName.get(name)?.loaded;
    if (!loaded || loaded instanceof Refusal || isPlainlyActive(textOf(loaded))) return undefined;
    const note = parse(scan, loaded);
    return !isActive(note) ? note.status : undefined;
  };
}

/** Lists every project. One whose name fails `isWanted` is returned as if it had no note, which saves reading it. */
export async function loadProjects(
  scan: VaultScan,
  isWanted: (name: string) => boolean = () => true,
): Promise<LoadedProject[]> {
  const { files, layout, skip } = scan;
  const top = layout.projectsFolder;
  if (top === undefined) return [];
  const outer = await scan.list(top, 0);
  for (const { path, message } of outer.problems) files.report(path, message);
  if (!files.has(top) || skip.folder(top) || outer.problems.some(({ path }) => path === top))
    return [];

  const places = new Map<string, Pick<Project, 'home' | 'path'>>();
  for (const path of [...outer.notes, ...outer.links, ...outer.absent]) {
    if (path !== layout.template?.path) places.set(noteName(path), { home: path, path });
  }
  for (const entry of files.entries(top)) {
    const { name } = entry;
    const home = joinPath(top, name);
    if (name.startsWith('.') || skip.folder(home)) continue;
    // With the slash, only a link to a folder exists. A broken one was reported by the listing.
    const isFolder = entry.isSymbolicLink()
      ? existsSync(files.absolute(`${home}/`))
      : entry.isDirectory();
    if (!isFolder) continue;
    const inside = isWanted(name) ? noteInFolder(scan, home, name) : undefined;
    places.set(name, { home, path: inside ?? places.get(name)?.path });
  }
  const projects = [...places].map(async ([name, place]) => {
    const path = isWanted(name) ? place.path : undefined;
    const loaded = path === undefined ? undefined : await scan.read(path);
    return { name, home: place.home, path, loaded };
  });
  return (await Promise.all(projects)).sort((a, b) => (a.name < b.name ? -1 : 1));
}

function noteInFolder(
  { files, skip }: VaultScan,
  folder: string,
  name: string,
): string | undefined {
  let names: string[];
  try {
    names = files.entries(folder).map((entry) => entry.name);
  } catch {
    // Reading the note will fail for the same reason, and say so, rather than call it missing.
    return joinPath(folder, PROJECT_NOTE_NAME);
  }
  for (const wanted of [PROJECT_NOTE_NAME, `${name}.md`]) {
    const found =
      names.find((each) => each === wanted) ??
      names.find((each) => folded(each) === folded(wanted)) ??
      (names.includes(namePlaceholder(wanted)) && wanted);
    if (found && !skip.note(joinPath(folder, found))) return joinPath(folder, found);
  }
  return undefined;
}

function parse({ cache, syntax }: VaultScan, note: LoadedProject['loaded']): ProjectNote {
  if (!note || note instanceof Refusal) return blankProject(note?.message);
  const project = cache.projects.get(note) ?? parseProject(textOf(note), syntax);
  cache.projects.set(note, project);
  return project;
}
