// Questions that need only a few of a vault's notes, and so do not pay for a whole read.
import { isAbsolute } from 'node:path';
import type { Problem, SourceStatus } from '../../core/answers';
import type { Day } from '../../core/day';
import { once } from '../../core/once';
import type { WorkSource } from '../../core/project-work';
import { Refusal } from '../../core/refusal';
import { shorten } from '../../core/words';
import { causeOf } from '../../disk/errors';
import { pathWithin, tidyPath, withExtension } from '../../disk/paths';
import { readBytes } from '../../disk/read';
import { decode } from '../../markdown/text/encoding';
import { blankProject, parseProject } from '../../markdown/notes/project-note';
import type { ProjectFields } from '../../sources/contract/plan';
import type { History } from './history';
import { LeftOutRules } from './left-out';
import { projectOf } from './tasks';
import { findIgnored } from '../settings/skip';
import { listInboxNotes, readContents } from './read-contents';
import { readBody, readDailyOutline, type Body, type DailyOutline } from './daily-outline';
import type { Note } from '../notes/notes';
import { isProjectNote, loadProjects, parseProjects, type Project } from '../notes/projects';
import { openRoot, statusOf, type VaultScan } from '../notes/scan';
import { findWork, lookUpWork } from './work';

export interface WantedBodies {
  today: boolean;
  previous: boolean;
}

export interface DayLookUp {
  outline: DailyOutline;
  /** The paths of the notes directly in the inbox folder, oldest first. */
  inbox: string[];
  body: Body | undefined;
  previousBody: Body | undefined;
  status: SourceStatus;
}

/** Lists the daily folder and the inbox, and reads two notes at most. */
export async function lookUpDay(
  scan: VaultScan,
  day: Day,
  bodies: WantedBodies,
): Promise<DayLookUp> {
  const outline = await readDailyOutline(scan, day);
  const { path, exists, previous } = outline;
  return {
    outline,
    inbox: (await listInboxNotes(scan)).map((note) => note.path),
    body: bodies.today && exists ? await readBody(scan, path) : undefined,
    previousBody: bodies.previous && previous ? await readBody(scan, previous) : undefined,
    status: statusOf(scan),
  };
}

export interface WantedProjects {
  /** Whether a project of this name is read at all. */
  isNamed: (name: string) => boolean;
  /** Chooses the projects whose drift is wanted, since finding it takes many more notes. */
  selectForDrift?: (projects: Project[]) => Project[];
  /** Their drift goes by every note of the vault, and not only by the likely ones. */
  readsEveryNote?: boolean;
}

export interface ProjectsLookUp {
  projects: Project[];
  /** The names that were not read. */
  otherNames: string[];
  /** The tasks that bear on the drift of the selected projects. */
  work: WorkSource;
  status: SourceStatus;
  /** Why the projects folder itself could not be read. */
  failure: Problem | undefined;
}

export async function lookUpProjects(
  scan: VaultScan,
  { isNamed, selectForDrift = () => [], readsEveryNote }: WantedProjects,
  today: Day,
  history: History,
): Promise<ProjectsLookUp> {
  const otherNames = new Set<string>();
  const isRead = (name: string): boolean => {
    if (isNamed(name)) return true;
    otherNames.add(name);
    return false;
  };
  const loaded = await loadProjects(scan, isRead);
  const notes = loaded.flatMap((each) =>
    each.loaded instanceof Refusal ? [] : (each.loaded ?? []),
  );
  const rulesOver = (some: Note[]): LeftOutRules =>
    new LeftOutRules(
      {
        notes: some,
        syntax: scan.syntax,
        isArchived: () => false,
        isHabit: () => false,
        doneDayOf: (_, { doneOn }) => doneOn,
      },
      today,
    );
  const readEveryNote = once(() => readContents(scan, today, history));
  let rules = rulesOver(notes);
  // Only a task that waits for one in another note makes it worth reading the rest of the vault.
  const waitsOutside = (note: Note): boolean =>
    rules
      .firstTaskOf(note)
      ?.dependsOn?.some((id) => !note.entries.some(({ sharedId }) => sharedId === id)) ?? false;
  if (notes.some(waitsOutside)) rules = rulesOver((await readEveryNote()).notes);
  const projects = parseProjects(scan, loaded, (note) => rules.firstTaskOf(note));
  const drifting = new Set(
    selectForDrift(projects).flatMap(({ name, isActive }) => (isActive ? name : [])),
  );
  const work =
    readsEveryNote && drifting.size > 0
      ? findWork(scan, await readEveryNote(), today)
      : await lookUpWork(
          scan,
          loaded.filter(({ name }) => drifting.has(name)),
          today,
          history,
        );
  const status = statusOf(scan);
  return {
    projects,
    otherNames: [...otherNames],
    work,
    status,
    failure: status.problems.find(({ path }) => path === scan.layout.projectsFolder),
  };
}

export interface NoteLookUp extends Body {
  path: string;
  /** Set if it is a project's own note. */
  project: ({ name: string } & ProjectFields) | undefined;
  sources: SourceStatus[];
}

export async function lookUpNote(scan: VaultScan, given: string): Promise<NoteLookUp> {
  const { files, layout } = scan;
  const tidy = isAbsolute(given) ? pathWithin(files.root, given) : tidyPath(given);
  const path = tidy ? files.spell(withExtension(tidy)) : '';
  const { days } = await scan.daily();
  const { isIgnored } = findIgnored(files, layout, (each) => days.has(each));
  const isRead =
    days.has(path) ||
    ((await scan.list('')).notes.includes(path) &&
      !isIgnored(path) &&
      path !== layout.template?.path);
  if (!isRead)
    throw new Refusal(
      `"${shorten(given, 200)}" is not a note that Freshlist reads: it is missing, excluded, or outside the vault.`,
    );
  const body = await readBody(scan, path);
  if (body.error) throw new Refusal(`${path}: ${body.error}`);
  const name = isProjectNote(path, layout.projectsFolder)
    ? projectOf(path, layout.projectsFolder)
    : undefined;
  const { nextAction, status, due } = name
    ? parseProject(body.content, scan.syntax)
    : blankProject();
  return {
    path,
    ...body,
    project: name ? { name, nextAction, status, due } : undefined,
    sources: [statusOf(scan)],
  };
}

/** Refuses a vault that is not there. */
export function checkVault(root: string): void {
  openRoot(root);
}

/** A file that is not a note, such as the hand-off. Undefined if there is none. */
export function readVaultFile(root: string, path: string): string | undefined {
  const files = openRoot(root);
  try {
    const bytes = readBytes(files.absolute(path));
    return bytes && decode(bytes).text;
  } catch (error) {
    throw new Refusal(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}
