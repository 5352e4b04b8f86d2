// Questions that need only a few of a vault's notes, and so do not pay for a whole read.
import { isAbsolute } from 'node:path';
import type { SourceStatus } from '../../core/answers';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { shorten } from '../../core/words';
import { describeCause } from '../../disk/errors';
import { pathWithin, tidyPath, withExtension } from '../../disk/paths';
import { readBytes } from '../../disk/read';
import { decode } from '../../markdown/text/encoding';
import { blankProject, parseProject } from '../../markdown/notes/project-note';
import type { ProjectFields } from '../../sources/contract/plan';
import { projectOf } from './tasks';
import { findIgnored } from '../settings/skip';
import { listInboxNotes } from './read-contents';
import { readBody, loadDailyOutline, type Body, type DailyOutline } from './daily-outline';
import { isProjectNote } from '../notes/projects';
import { openRoot, statusOf, type VaultScan } from '../notes/scan';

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
  const outline = (await loadDailyOutline(scan, day))();
  const { path, exists, previous } = outline;
  return {
    outline,
    inbox: (await listInboxNotes(scan)).map((note) => note.path),
    body: bodies.today && exists ? await readBody(scan, path) : undefined,
    previousBody: bodies.previous && previous ? await readBody(scan, previous) : undefined,
    status: statusOf(scan),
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
  const { isIgnored } = findIgnored(files, layout, days);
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
    throw new Refusal(`Cannot read ${path}: ${describeCause(error)}.`);
  }
}
