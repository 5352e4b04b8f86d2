// This file turns what a user calls a place into a note or a folder of the vault.

import { existsSync, statSync } from 'node:fs';
import type { Day } from '../../core/day';
import { refuseWrite } from '../../core/failures';
import { findProjectNamed, projectsInWords } from '../../core/project-names';
import { Refusal } from '../../core/refusal';
import { dayMeant } from '../../core/when';
import { shorten } from '../../core/words';
import {
  folded,
  findParentFolder,
  foldersAbove,
  isArchived,
  isHidden,
  isNote,
  joinPath,
  pathWithin,
  namePlaceholder,
  withExtension,
} from '../../disk/paths';
import { realPath } from '../../disk/real-path';
import { insertionAfterTasks, insertionInTodoNote } from '../../markdown/edit/task-insertion';
import { parseGivenPath } from '../files/given-path';
import { NOT_DOWNLOADED } from '../files/listing';
import { findProjectPath, loadProjects, type LoadedProject } from '../notes/projects';
import type { VaultScan } from '../notes/scan';
import { findDailyNote, isSkipped } from './daily-note';
import type { Destination, Draft } from './draft';

/** Other words for days, such as "friday", could as well be the names of notes. */
const DAY = /^(?:tomorrow|\d{4}-\d\d-\d\d)$/;

/** A dismissed inbox note is sent to `archive/`, which means the vault's own archive, whatever that is called. */
const ARCHIVE = /^archive\/$/i;

/**
 * Finds the note that a day, a project's name or a path means. Only a path with its extension may
 * make a new note.
 */
export async function findDestination(given: string, draft: Draft): Promise<Destination> {
  const { scan, clock } = draft;
  const daily = await scan.daily();
  const inDailyNote = (day: Day, path = daily.findNote(day).path): Promise<Destination> =>
    findDailyNote(day, path, draft);
  const word = folded(given.trim());
  if (word === 'today') return inDailyNote(clock.day);
  const projects = await loadProjects(scan);
  const project = findProjectNamed(projects, given);
  if (!project && DAY.test(word)) {
    const named = dayMeant(word, clock.day);
    const dayWithin = scan.layout.period && named > clock.day ? named : undefined;
    return { ...(await inDailyNote(named)), dayWithin };
  }

  const wanted = project ? findProjectPath(project) : withExtension(toVaultPath(given, scan));
  const path = scan.files.spell(wanted);
  if (path === daily.findNote(clock.day).path) return inDailyNote(clock.day);
  checkIsRead(path, scan);
  if (!project && !isNote(given.trim()) && !scan.files.has(path))
    throw refuseUnknownPlace(given, 'note', projects);
  checkIsDownloaded(path, scan);
  const day = daily.findDay(path);
  if (day) return inDailyNote(day, path);
  const text = await draft.read(path);
  const insertion = path === scan.layout.listNote ? insertionInTodoNote : insertionAfterTasks;
  return {
    path,
    day,
    text: text ?? '',
    isNew: text === undefined,
    insertionIn: (now) => insertion(now, scan.syntax),
    name: project?.name ?? path,
    notices: text === undefined ? [`Created ${path}.`] : [],
  };
}

/** Finds a project's folder, or the folder that is named. Only a path that ends in `/` may make a new one. */
export function findFolder(given: string, scan: VaultScan, projects: LoadedProject[]): string {
  const { files } = scan;
  const project = findProjectNamed(projects, given);
  if (project)
    return project.home === project.path
      ? joinPath(findParentFolder(project.home), project.name)
      : project.home;
  const archive =
    ARCHIVE.test(given) &&
    files
      .entries('')
      .find((entry) => entry.isDirectory() && !isHidden(entry.name) && isArchived(entry.name));
  if (archive) return archive.name;
  const folder = files.spell(toVaultPath(given, scan));
  const isFolder =
    statSync(files.absolute(folder), { throwIfNoEntry: false })?.isDirectory() ??
    /[/\\]\s*$/.test(given);
  if (!isFolder) throw refuseUnknownPlace(given, 'folder', projects);
  return folder;
}

/** Refuses a path where no list would show what is put there, or that a link leads out of the vault. */
export function checkIsRead(path: string, scan: VaultScan): void {
  if (isHidden(path) || isSkipped(scan, path) || path === scan.layout.template?.path)
    throw refuseWrite(
      'excluded',
      `${path} is hidden, excluded or a template, so no list would show it.`,
    );
  const { files, layout } = scan;
  const exists = (each: string): boolean => existsSync(files.absolute(each));
  const real = (each: string): string =>
    realPath(files.absolute([each, ...foldersAbove(each)].find(exists) ?? ''));
  // The vault's own folders count as inside it, even where the user has linked them in.
  const homes = ['', layout.projectsFolder ?? '', layout.dailyFolder].map(real);
  if (!homes.some((home) => pathWithin(home, real(path)) !== undefined))
    throw refuseWrite('unsafe', `${path} is a link that leads out of the vault.`);
}

export function checkIsDownloaded(path: string, { files }: VaultScan): void {
  if (files.has(namePlaceholder(path)))
    throw refuseWrite('unreadable', `${path}: ${NOT_DOWNLOADED}`);
}

function toVaultPath(given: string, { files }: VaultScan): string {
  const path = parseGivenPath(files.root, given);
  if (!path) throw refuseWrite('invalid', `"${shorten(given, 80)}" is not a place in the vault.`);
  return path;
}

function refuseUnknownPlace(
  given: string,
  kind: 'note' | 'folder',
  projects: LoadedProject[],
): Refusal {
  const ending = kind === 'note' ? '.md' : '/';
  return refuseWrite(
    'not-found',
    `The vault has no project or ${kind} "${shorten(given, 80)}". End it in ${ending} to make a new ${kind}. ${projectsInWords(projects)}`,
  );
}
