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
import { getNoteText, type Note } from './note';
import type { VaultScan } from './scan';

const PROJECT_NOTE_NAME = '_project.md';

export interface Project {
  name: string;
  /** Two vaults can each have a project of one name. This is the vault's name while several are open. */
  vault: string | undefined;
  /** A project's home is its folder, or its note if it has no folder. */
  home: string;
  /** The path of the project's note is undefined for a folder that has none. */
  path: string | undefined;
  isActive: boolean;
  note: ProjectNote;
  /** Finds the first task of the project's note that can be done now. Its `text` has its fields too. */
  findFirstTask: () => { title: string; text: string } | undefined;
}

/** A loaded project's note has been read, and its front matter is not parsed yet. */
export interface LoadedProject extends Pick<Project, 'name' | 'home' | 'path'> {
  loaded?: Note | undefined;
  /** This sentence says why the project's note could not be read. */
  error?: string;
}

/** Finds a project's note, or where a folder that has none would get one. */
export const findProjectPath = ({ home, path }: LoadedProject): string =>
  path ?? joinPath(home, PROJECT_NOTE_NAME);

/** A project's note is `<Name>/_project.md`, `<Name>/<Name>.md` or `<Name>.md`, in the projects folder. */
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

/** The projects of one scan. A note is parsed only when it is asked about, since most requests need few of them. */
export class VaultProjects {
  private readonly byName: Map<string | undefined, LoadedProject>;
  /** These projects only have a name that ends in "archive", as in "Photo Archive". */
  private readonly misnamed: LoadedProject[];

  constructor(
    private readonly scan: VaultScan,
    readonly all: LoadedProject[],
  ) {
    this.byName = new Map(all.map((project) => [project.name, project]));
    this.misnamed = all.filter(
      ({ name, path }) =>
        path && isArchived(name) && /\p{L}/u.test(name.replace(/archives?$/i, '')),
    );
  }

  /** Says whether a path is in an archive. A project is no archive by its name alone. */
  readonly isArchived = (path: string): boolean => {
    if (!isArchived(path)) return false;
    const project = this.misnamed.find((each) => each.path === path || isWithin(path, each.home));
    if (!project || isArchived(this.scan.layout.projectsFolder ?? '')) return true;
    return path !== project.path && isArchived(path.slice(project.home.length));
  };

  /** Finds the status of the project of this name, if that is not active. */
  findInactiveStatus(name: string | undefined): string | undefined {
    const project = this.byName.get(name);
    if (!project?.loaded || isPlainlyActive(getNoteText(project.loaded))) return undefined;
    const note = this.parse(project);
    return isActive(note) ? undefined : note.status;
  }

  parseAll(findFirstEntry: (note: Note) => Entry | undefined): Project[] {
    return this.all.map((project) => {
      const { name, home, path, loaded } = project;
      const note = this.parse(project);
      return {
        name,
        vault: this.scan.label,
        home,
        path,
        isActive: isActive(note) && !this.isArchived(path ?? home),
        note,
        findFirstTask() {
          const first = loaded && findFirstEntry(loaded);
          return (
            first && { title: first.title, text: withoutCheckbox(firstLine(first.block)).trim() }
          );
        },
      };
    });
  }

  private parse({ loaded, error }: LoadedProject): ProjectNote {
    if (!loaded) return blankProject(error);
    const { cache, syntax } = this.scan;
    const project = cache.projects.get(loaded) ?? parseProject(getNoteText(loaded), syntax);
    cache.projects.set(loaded, project);
    return project;
  }
}

/** Spares most projects the YAML parser, which costs more than the rest of reading them. */
const isPlainlyActive = (text: string): boolean =>
  !text.includes('status::') &&
  findFrontMatter(text)
    ?.yaml.match(/status.*/gi)
    ?.join()
    .trim() === 'status: active';

/** Lists every project. A project whose name fails `isWanted` is not read, and is returned as if it had no note. */
export async function loadProjects(
  scan: VaultScan,
  isWanted: (name: string) => boolean = () => true,
): Promise<LoadedProject[]> {
  const { files, layout, skip } = scan;
  const top = layout.projectsFolder;
  if (top === undefined) return [];
  const outer = await scan.list(top, 0);
  for (const { path, code, message } of outer.problems) files.report(path, code, message);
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
    // With a final slash, a link exists only if it leads to a folder. The listing has reported any broken link.
    const isFolder = entry.isSymbolicLink()
      ? existsSync(files.absolute(`${home}/`))
      : entry.isDirectory();
    if (!isFolder) continue;
    const inside = isWanted(name) ? findNoteInFolder(scan, home, name) : undefined;
    places.set(name, { home, path: inside ?? places.get(name)?.path });
  }
  const projects = [...places].map(async ([name, place]) => {
    const path = isWanted(name) ? place.path : undefined;
    const loaded = path === undefined ? undefined : await scan.read(path);
    const read = loaded instanceof Refusal ? { error: loaded.message } : { loaded };
    return { name, home: place.home, path, ...read };
  });
  return (await Promise.all(projects)).sort((a, b) => (a.name < b.name ? -1 : 1));
}

function findNoteInFolder(
  { files, skip }: VaultScan,
  folder: string,
  name: string,
): string | undefined {
  let names: string[];
  try {
    names = files.entries(folder).map((entry) => entry.name);
  } catch {
    // Reading this note will fail for the same reason and report it, which is better than calling the note missing.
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
