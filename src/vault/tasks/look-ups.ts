// These questions need only a few of a vault's notes, and so do not pay for a whole read.
import { isAbsolute } from 'node:path';
import type { Review, SourceStatus } from '../../core/answers';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { noteName, shorten } from '../../core/words';
import { describeCause } from '../../disk/errors';
import { pathWithin, tidyPath, withExtension } from '../../disk/paths';
import { readBytes } from '../../disk/read';
import { decode } from '../../markdown/text/encoding';
import { parseProject } from '../../markdown/notes/project-note';
import type { ProjectFields } from '../../sources/contract/plan';
import { findProjectName } from './tasks';
import { findIgnored } from '../settings/skip';
import { listInboxNotes } from './read-contents';
import {
  listChecks,
  readBody,
  readDailyBodies,
  loadDailyOutline,
  type Body,
  type DailyBodies,
} from './daily-outline';
import { isProjectNote } from '../notes/projects';
import { openRoot, toVaultStatus, type VaultScan } from '../notes/scan';

export type WantedBodies = Record<'today' | 'previous', boolean>;

/** The status has the shape of para-vault-mcp's `daily_review_status`, with a few fields added. */
export interface DayLookUp extends DailyBodies {
  day: Day;
  vault: string | undefined;
  dailyNotePath: string;
  dailyNoteExists: boolean;
  inboxItemCount: number;
  inboxItems: { name: string; path: string }[];
  endOfDayChecks: Review['endOfDayChecks'] | undefined;
  sources: SourceStatus[];
}

/** Lists the daily folder and the inbox, and reads two notes at most. */
export async function lookUpDay(
  scan: VaultScan,
  day: Day,
  wanted: WantedBodies,
): Promise<DayLookUp> {
  const outline = (await loadDailyOutline(scan, day))();
  const inbox = await listInboxNotes(scan);
  return {
    day,
    vault: scan.label,
    dailyNotePath: outline.path,
    dailyNoteExists: outline.exists,
    inboxItemCount: inbox.length,
    inboxItems: inbox.map(({ path }) => ({ name: noteName(path), path })),
    endOfDayChecks: outline.exists ? listChecks(outline) : undefined,
    ...(await readDailyBodies(scan, outline, wanted)),
    sources: [toVaultStatus(scan)],
  };
}

export interface NoteLookUp extends Body {
  path: string;
  /** The project is set if the note is that project's own. */
  project?: { name: string } & ProjectFields;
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
      'not-found',
      `"${shorten(given, 200)}" is not a note that Freshlist reads: it is missing, excluded, or outside the vault.`,
    );
  const body = await readBody(scan, path);
  if (body.error) throw new Refusal('unreadable', `${path}: ${body.error}`);
  const sources = [toVaultStatus(scan)];
  const name = findProjectName(path, layout.projectsFolder);
  if (!name || !isProjectNote(path, layout.projectsFolder)) return { path, ...body, sources };
  const { nextAction, status, due } = parseProject(body.content, scan.syntax);
  return { path, ...body, project: { name, nextAction, status, due }, sources };
}

/** Reads a file that is no note, such as the hand-off. A missing file gives undefined. */
export function readVaultFile(root: string, path: string): string | undefined {
  const files = openRoot(root);
  try {
    const bytes = readBytes(files.absolute(path));
    return bytes && decode(bytes).text;
  } catch (error) {
    throw new Refusal('unreadable', `Cannot read ${path}: ${describeCause(error)}.`);
  }
}
