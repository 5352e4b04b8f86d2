// This file reads a note, or a part of one, for an agent.
import type { SourceStatus } from '../../core/answers';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { explainMissing, findParts, readParts, leavesDayOpen } from '../../markdown/notes/parts';
import { parseProject } from '../../markdown/notes/project-note';
import type { ProjectFields } from '../../sources/contract/plan';
import { findNamedNote, noticeOthers, refuseUnread } from '../notes/named-note';
import { getNoteText } from '../notes/note';
import { isProjectNote } from '../notes/projects';
import { toVaultStatus, type VaultScan } from '../notes/scan';
import { toPage, type BodyPage } from './bodies';
import { findProjectName } from './tasks';

export interface WantedNote {
  /** The name is a path, a note's name, a link, a project or a day. */
  name: string;
  /** This heading takes the place of any that a link has. */
  heading?: string | undefined;
  offset?: number | undefined;
}

export interface NoteLookUp extends BodyPage {
  path: string;
  wholeText: string;
  /** The project is set if the note is that project's own, and the page has its front matter. */
  project?: ({ name: string } & ProjectFields) | undefined;
  notices: string[] | undefined;
  sources: SourceStatus[];
}

/** A refusal is returned, not thrown, so that the scan is made again if the note was only being saved. */
export async function lookUpNote(
  scan: VaultScan,
  { name, heading, offset = 0 }: WantedNote,
  today: Day,
): Promise<NoteLookUp | Refusal> {
  const named = await findNamedNote(scan, name, today);
  const { path, day } = named;
  if (!named.isRead) {
    if (day && !scan.files.isExcluded(path) && !scan.files.has(path))
      return new Refusal('not-found', `The note of ${day}, ${path}, does not exist yet.`);
    return refuseUnread(name, noticeOthers(named).join());
  }
  const note = await scan.read(path, (await scan.daily()).days.get(path));
  if (note instanceof Refusal) return new Refusal('unreadable', `${path}: ${note.message}`);
  const wholeText = getNoteText(note);
  const asked = heading === undefined ? named : { ...named, headings: [heading] };
  const todays = { ...asked, journalDay: today };
  const isTodays =
    path === scan.layout.journal &&
    leavesDayOpen(wholeText, asked) &&
    findParts(wholeText, todays).missing.length === 0;
  const scope = isTodays ? todays : asked;
  const found = findParts(wholeText, scope);
  const lack = explainMissing(wholeText, scope, found);
  if (lack) return new Refusal('not-found', `${path} ${lack}`);
  const page = toPage(readParts(wholeText, found.parts), offset);
  const notices = [...noticeOthers(named), ...found.notices];
  const isFromTop = offset === 0 && !found.parts[0]?.heading;
  return {
    path,
    ...page,
    wholeText,
    project: isFromTop ? readProjectFields(scan, path, wholeText) : undefined,
    notices: notices.length > 0 ? notices : undefined,
    sources: [toVaultStatus(scan)],
  };
}

/** Returns undefined unless the note is a project's own. */
export function readProjectFields(
  { layout: { projectsFolder }, syntax }: Pick<VaultScan, 'layout' | 'syntax'>,
  path: string,
  text: string,
): NoteLookUp['project'] {
  const name = findProjectName(path, projectsFolder);
  if (!name || !isProjectNote(path, projectsFolder)) return undefined;
  const { nextAction, status, due } = parseProject(text, syntax);
  return { name, nextAction, status, due };
}
