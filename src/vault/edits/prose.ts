// This file plans an edit of a note's own words: a passage that is replaced, or Markdown that is appended.
import { refuseOnFailure, refuseWrite } from '../../core/failures';
import { isHidden, isWithin, pathWithin } from '../../disk/paths';
import { futureRealPath } from '../../disk/real-path';
import { appendMarkdown, type ProseEdit } from '../../markdown/edit/append';
import { replaceOnce } from '../../markdown/edit/replace';
import { explainMissing, findParts } from '../../markdown/notes/parts';
import { scanOutline } from '../../markdown/outline/outline';
import { findLineNumber } from '../../markdown/text/cursor';
import type { Plan, ProjectEdit } from '../../sources/contract/plan';
import type { NamedNote } from '../notes/named-note';
import type { VaultScan } from '../notes/scan';
import { findIgnored } from '../settings/skip';
import { readProjectFields } from '../tasks/note-look-up';
import { findDailyNote, isSkipped } from './daily-note';
import { checkIsDownloaded } from './destination';
import type { Draft, DraftNote } from './draft';
import { reviseFreely } from './free-revision';

export type ProseChange =
  { oldText: string; newText: string } | { append: string; heading?: string | undefined };

export async function planProse(
  draft: Draft,
  named: NamedNote,
  change: ProseChange,
): Promise<Plan> {
  const { scan } = draft;
  const { path } = named;
  await checkIsEditable(scan, named);
  draft.notices.push(...named.notices);
  const isAppend = 'append' in change;
  const note = isAppend ? await openOrCreate(draft, named) : await openExisting(draft, named);
  const headings = isAppend && change.heading !== undefined ? [change.heading] : named.headings;
  const { splice, at, notices } = isAppend
    ? appendMarkdown(note.text, change.append, { ...named, headings })
    : replaceInScope(note, named, change);
  const { revised, tasks, removed } = reviseFreely(draft, note, splice);
  // An agent must not delete a task that another holds, so the removed tasks are fenced too.
  for (const task of removed) draft.sameAs.push(task);
  draft.notices.push(...notices, ...warnOfFlaws(note, revised));
  const isSame = revised.text === note.text;
  return draft.toPlan({
    message: isSame
      ? `${path} says that already`
      : `${isAppend ? 'Appended to' : 'Edited'} ${path}`,
    path,
    line: findLineNumber(revised.text, at),
    tasks,
    projects: listProjectEdits(scan, note, revised),
  });
}

/** Refuses a note that Freshlist does not read, or would not once it was made, by its path or by where that leads. */
async function checkIsEditable(scan: VaultScan, { path, isRead, day }: NamedNote): Promise<void> {
  const { files, layout } = scan;
  const { isIgnored } = findIgnored(files, layout, (await scan.daily()).days);
  const isUnread = (each: string): boolean =>
    isSkipped(scan, each) || each === layout.template?.path || (!day && isIgnored(each));
  const unread = refuseWrite(
    'excluded',
    `${path} is hidden, excluded, a template or a link to another note, so Freshlist does not edit it.`,
  );
  if (isUnread(path) || (isHidden(path) && !day) || (!isRead && files.has(path))) throw unread;
  checkIsDownloaded(path, scan);

  const resolve = (each: string): string =>
    refuseOnFailure(
      'unsafe',
      (cause) => `Cannot follow ${each}: ${cause}. Nothing was written.`,
      () => futureRealPath(files.absolute(each)),
    );
  const real = resolve(path);
  // The vault's own folders count as inside it, even where the user has linked them in.
  const homes = ['', layout.projectsFolder, layout.dailyFolder].flatMap((home) =>
    home !== undefined && isWithin(path, home) ? (pathWithin(resolve(home), real) ?? []) : [],
  );
  if (homes.length === 0)
    throw refuseWrite('unsafe', `${path} is a link that leads out of the vault.`);
  const inVault = pathWithin(resolve(''), real);
  if (homes.every(isHidden) || (inVault !== undefined && isUnread(inVault))) throw unread;
}

async function openExisting(draft: Draft, { path }: NamedNote): Promise<DraftNote> {
  if ((await draft.read(path)) === undefined)
    throw refuseWrite('not-found', `${path} does not exist. Only "append" creates a note.`);
  return draft.open({ path, day: (await draft.scan.daily()).days.get(path) });
}

async function openOrCreate(draft: Draft, { path, day }: NamedNote): Promise<DraftNote> {
  if (day) return draft.openDestination(await findDailyNote(day, path, draft));
  const text = await draft.read(path);
  const isNew = text === undefined;
  const notices = isNew ? [`Created ${path}.`] : [];
  return draft.openDestination({ path, day, text: text ?? '', isNew, notices });
}

function replaceInScope(
  { path, text }: DraftNote,
  named: NamedNote,
  change: { oldText: string; newText: string },
): ProseEdit {
  const found = findParts(text, named);
  const lack = explainMissing(text, named, found);
  if (lack) throw refuseWrite('not-found', `${path} ${lack}`);
  const where = found.parts[0]?.heading ? `that section of ${path}` : path;
  return { ...replaceOnce(text, found.parts, change, where), notices: found.notices };
}

/** The words are taken as they are, so whatever they break is only pointed out. */
function warnOfFlaws(before: DraftNote, after: DraftNote): string[] {
  const known = new Set(before.flaws.map(({ message }) => message));
  const warnings = after.flaws
    .filter(({ message }) => !known.has(message))
    .map(({ line, message }) => `Line ${line}: ${message}`);
  const { unclosed } = scanOutline(after.text);
  if (unclosed && warnings.length === 0 && !scanOutline(before.text).unclosed)
    warnings.push(`Line ${unclosed.line}: This ${unclosed.opener.slice(0, 4)} is never closed.`);
  const countChecks = ({ entries }: DraftNote): number =>
    entries.filter(({ kind }) => kind === 'check').length;
  if (countChecks(after) > countChecks(before))
    warnings.push('That section holds End-of-Day checks, so no list will show its new boxes.');
  return warnings;
}

function listProjectEdits(scan: VaultScan, note: DraftNote, revised: DraftNote): ProjectEdit[] {
  const before = readProjectFields(scan, note.path, note.text);
  const after = readProjectFields(scan, note.path, revised.text);
  return before && after ? [{ name: before.name, before, after }] : [];
}
