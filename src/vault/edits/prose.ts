// This file plans an edit of a note's own words: a passage that is replaced, or Markdown that is appended.
import { refuseOnFailure, refuseWrite } from '../../core/failures';
import { isHidden, isWithin, pathWithin } from '../../disk/paths';
import { futureRealPath } from '../../disk/real-path';
import { appendMarkdown, type ProseEdit } from '../../markdown/edit/append';
import { replaceOnce } from '../../markdown/edit/replace';
import { explainMissing, findParts, leavesDayOpen } from '../../markdown/notes/parts';
import { scanOutline } from '../../markdown/outline/outline';
import { findDaySections } from '../../markdown/tasks/journal';
import { findLineNumber } from '../../markdown/text/cursor';
import type { Plan, ProjectEdit } from '../../sources/contract/plan';
import { noticeOthers, type NamedNote } from '../notes/named-note';
import { makeNoteTest } from '../notes/note-test';
import type { VaultScan } from '../notes/scan';
import { readProjectFields } from '../tasks/note-look-up';
import { findDailyNote, isSkipped } from './daily-note';
import { checkIsDownloaded } from './destination';
import type { Draft, DraftNote } from './draft';
import { reviseFreely } from './free-revision';

export type ProseChange =
  { oldText: string; newText: string } | { append: string; heading?: string | undefined };

export async function planProse(
  draft: Draft,
  given: NamedNote,
  change: ProseChange,
): Promise<Plan> {
  const { scan } = draft;
  const { path } = given;
  await checkIsEditable(scan, given);
  const isAppend = 'append' in change;
  const named = isAppend ? await scopeAppend(draft, given, change.heading) : given;
  const note = isAppend ? await openOrCreate(draft, named) : await openExisting(draft, named);
  draft.notices.push(...noticeOthers(named));
  const { splice, at, notices } = isAppend
    ? appendMarkdown(note.text, change.append, named)
    : replaceInScope(note, named, change);
  const { revised, tasks, removed } = reviseFreely(draft, note, splice);
  // An agent must not delete a task that another holds, so the removed tasks are fenced too.
  for (const task of removed) draft.sameAs.push(task);
  draft.notices.push(...notices, ...warnOfFlaws(note, revised));
  if (isAppend && !named.journalDay) draft.notices.push(...noticeOtherDay(draft, revised, at));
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
  const wouldRead = await makeNoteTest(scan);
  const unread = refuseWrite(
    'excluded',
    `${path} is hidden, excluded, a template or a link to another note, so Freshlist does not edit it.`,
  );
  if (!(day ? !isSkipped(scan, path) : wouldRead(path)) || (!isRead && files.has(path)))
    throw unread;
  checkIsDownloaded(path, scan);

  const resolve = (each: string): string =>
    refuseOnFailure(
      'unsafe',
      (cause) => `Cannot follow ${each}: ${cause}. Nothing was written.`,
      () => futureRealPath(files.absolute(each)),
    );
  const real = resolve(path);
  // The vault's own folders count as inside it, even where the user has linked them in.
  for (const home of [layout.projectsFolder, layout.dailyFolder]) {
    const inHome = home && isWithin(path, home) ? pathWithin(resolve(home), real) : undefined;
    if (inHome !== undefined && !isHidden(inHome)) return;
  }
  const inVault = pathWithin(resolve(''), real);
  if (inVault === undefined)
    throw refuseWrite('unsafe', `${path} is a link that leads out of the vault.`);
  if (inVault !== path && !wouldRead(inVault)) throw unread;
}

/** Gives a note the heading to append under. In a journal, a heading with no day is today's. */
async function scopeAppend(
  draft: Draft,
  given: NamedNote,
  heading: string | undefined,
): Promise<NamedNote> {
  const named = heading === undefined ? given : { ...given, headings: [heading] };
  const isTodays =
    named.path === draft.scan.layout.journal &&
    leavesDayOpen((await draft.read(named.path)) ?? '', named);
  const { day } = draft.clock;
  return isTodays ? { ...named, day, journalDay: day } : named;
}

async function openExisting(draft: Draft, named: NamedNote): Promise<DraftNote> {
  const { path } = named;
  if ((await draft.read(path)) === undefined)
    throw refuseWrite(
      'not-found',
      [`${path} does not exist.`, ...noticeOthers(named), 'Only "append" creates a note.'].join(
        ' ',
      ),
    );
  return draft.open({ path, day: (await draft.scan.daily()).days.get(path) });
}

async function openOrCreate(draft: Draft, { path, day, isGuessed }: NamedNote): Promise<DraftNote> {
  if (isGuessed)
    throw refuseWrite(
      'ambiguous',
      `That could mean ${path} or a new note. Give that path, or start the name with ./ for a new one.`,
    );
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

/** The end of a journal belongs to its last day, which may be the oldest. */
function noticeOtherDay({ scan, clock }: Draft, { path, text }: DraftNote, at: number): string[] {
  const days =
    path === scan.layout.journal ? findDaySections(text, scanOutline(text).headings) : [];
  const { day = clock.day } = days.find(({ start, end }) => start <= at && at < end) ?? {};
  return day === clock.day
    ? []
    : [`The text is under ${day}. The path "today" means today's section.`];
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
