import { formatLocalTime } from '../../core/clock';
import { groupBy } from '../../core/collections';
import type { Edit, LineEdit } from '../../core/edit';
import { refuseWrite } from '../../core/failures';
import { editInWords } from '../../sources/contract/edit-words';
import type { Notice } from '../../core/notices';
import { once } from '../../core/once';
import { isFinished, isOpen } from '../../core/task';
import { quoteTitle, shorten } from '../../core/words';
import { firstLine } from '../../markdown/text/cursor';
import { editEntries } from '../../markdown/edit/edits';
import { estimateIn } from '../../markdown/fields/estimates';
import type { Syntax } from '../../markdown/fields/syntax';
import { findTimeMarks, withoutTimeMarks } from '../../markdown/fields/time-marks';
import type { Entry } from '../../markdown/tasks/entry';
import { isInboxList } from '../../markdown/notes/note';
import { inOrder } from '../../markdown/text/splice';
import { editTaskFile } from '../../markdown/task-files/write';
import { linkIn } from '../../sources';
import type { FinishedLine } from '../../sources/contract/plan';
import { getNoteDay } from '../notes/note';
import { toVersion } from '../tasks/ids';
import { toTask } from '../tasks/tasks';
import { inferIndentStep } from './conventions';
import { addDependencies } from './dependencies';
import type { DraftLine, DraftNote, EditScope, EditSummary } from './draft';
import { describeEffectsOnTwins, describeSideEffects } from './notices';
import { addNotes } from './task-notes';

/** Makes an edit to these lines, and to every line that shares a 🆔 with one. */
export async function editLines(
  lines: DraftLine[],
  edit: Exclude<Edit, { kind: 'move' }>,
  scope: EditScope,
): Promise<EditSummary> {
  const { draft, scan, contents, today } = scope;
  const twins = await findTwins(lines, edit, scope);
  const isChange = applyEdit([...lines, ...twins], edit, scope);

  for (const line of lines) {
    const { note, entry } = line;
    draft.notices.push(
      ...describeSideEffects(entry, draft.findLatest(line)?.entry ?? entry, edit, today),
    );
    const isPutOff = edit.kind === 'postpone' && edit.day > today;
    if (isPutOff && note.day && contents.isHabit(entry, note.day))
      draft.notices.push({
        subject: quoteTitle(entry),
        one: "It is a habit, so this line will not come back: that day's note has its own.",
        several: "are habits, so these lines will not come back: that day's note has its own.",
      });
    const link = linkIn(entry.name);
    if (link) draft.sameAs.push({ id: link.id, source: link.source });
  }
  for (const { note, entry } of twins) draft.sameAs.push(toTask(note, entry, scan));
  draft.notices.push(...describeEffectsOnTwins(twins, edit, scope));
  return { message: editInWords(edit, isChange, today), isChange };
}

/** Says whether the edit changed anything. */
function applyEdit(
  lines: DraftLine[],
  edit: Exclude<Edit, { kind: 'move' }>,
  scope: EditScope,
): boolean {
  const { draft, scan, contents, awaited } = scope;
  if (edit.kind === 'after') return addDependencies(lines, awaited, contents.notes, draft);
  const findUsualStep = once(() => inferIndentStep(scan, contents.notes));
  let isChange = false;
  for (const [note, its] of groupBy(lines, ({ note }) => note)) {
    const entries = its.map(({ entry }) => entry);
    const revised =
      edit.kind === 'notes'
        ? addNotes(note, entries, edit.text, draft, findUsualStep)
        : editNote(note, entries, edit, scope);
    if (revised !== note) isChange = true;
  }
  return isChange;
}

async function findTwins(
  lines: DraftLine[],
  edit: Edit,
  { draft, contents }: EditScope,
): Promise<DraftLine[]> {
  const chosen = new Set(lines.map(({ entry }) => entry));
  const sharedIds = new Set(lines.flatMap(({ entry }) => entry.sharedId ?? []));
  const sharesId = ({ sharedId = '' }: Entry): boolean => sharedIds.has(sharedId);
  const twins: DraftLine[] = [];
  for (const scanned of sharedIds.size > 0 ? contents.notes : []) {
    if (!scanned.entries.some(sharesId)) continue;
    const note = await draft.open(scanned);
    for (const entry of note.entries.filter(sharesId))
      if (!chosen.has(entry) && (edit.kind === 'status' || isOpen(entry)))
        twins.push({ note, entry });
  }
  return twins;
}

function editNote(
  note: DraftNote,
  entries: Entry[],
  edit: LineEdit,
  { draft, syntax, history, today, clock, contents }: EditScope,
): DraftNote {
  const { path, text } = note;
  const findFinishing = (entry: Entry): FinishedLine | undefined =>
    isFinished(entry) ? history.findFinish(path, entry) : undefined;
  const isListed = note.day !== undefined || path === syntax.journal || isInboxList(path);
  const { oldestCarried } = contents.getRules(today);
  const isOld = (entry: Entry): boolean => (getNoteDay({ note, entry }) ?? today) < oldestCarried;
  const file = entries.find(({ kind }) => kind === 'file');
  const finishing = file && findFinishing(file);
  const openBlock = finishing?.became === file?.block ? finishing?.was : undefined;
  const ofFile = file && editTaskFile(text, path, file, edit, { syntax, clock, openBlock });
  const items = entries.filter(({ kind }) => kind !== 'file');
  const localTime = formatLocalTime(clock);
  const splices = inOrder([
    ...(ofFile?.splices ?? []),
    ...editEntries(text, items, edit, {
      syntax,
      today,
      localTime,
      isListed,
      isOld,
      noteDay: note.day,
      findFinishing,
    }),
  ]);
  const finished = new Set(edit.kind === 'status' && edit.status === 'done' ? entries : []);
  const revised = draft.revise(note, splices, {
    isNewTask: (before, after) =>
      finished.has(before) && after.block !== before.block && isOpen(after),
  });

  for (const entry of entries) {
    const after = draft.findLatest({ note, entry })?.entry;
    checkReadsBack(entry, after, edit, syntax);
    if (!after || after.block === entry.block || edit.kind !== 'status') continue;
    const earlier = findFinishing(entry);
    if (earlier) draft.history.reopened.push(earlier);
    const was = earlier?.was ?? firstLine(entry.block);
    if (isFinished(after) && (!after.doneOn || !was.startsWith('[ ] ')))
      draft.history.finished.push({
        ...toVersion({ note: revised, entry: after }),
        path,
        day: today,
        was,
        became: firstLine(after.block),
      });
  }
  draft.notices.push(
    ...(ofFile
      ? ofFile.notices.map((phrasing) => ({ ...phrasing, subject: quoteTitle(file) }))
      : describeInstances(entries, edit, revised.entries.length - note.entries.length)),
  );
  return revised;
}

/** Says what became of the next instances of a note's repeating tasks. `added` counts the note's new lines. */
function describeInstances(entries: Entry[], edit: LineEdit, added: number): Notice[] {
  if (edit.kind !== 'status' || (added === 0 && edit.status !== 'done')) return [];
  const repeating = entries.filter(
    (entry) =>
      entry.style === 'checkbox' &&
      entry.recurrence &&
      (added === 0 ? isOpen(entry) : entry.status !== edit.status),
  );
  const verb = added > 0 ? 'added' : 'removed';
  // The count alone does not say which of the tasks got a next instance.
  if (added !== 0 && Math.abs(added) < repeating.length)
    return [`Next instances were ${verb} for only some of the repeating tasks.`];
  const phrasing =
    added === 0
      ? {
          one: 'Its rule has ended, so no next instance was added.',
          several: 'have rules that have ended, so no next instances were added.',
        }
      : { one: `Its next instance was ${verb}.`, several: `had their next instances ${verb}.` };
  return repeating.map((entry) => ({ ...phrasing, subject: quoteTitle(entry) }));
}

/** Refuses an edit after which the line would be no task, or its new words would not be read as words. */
function checkReadsBack(
  before: Entry,
  after: Entry | undefined,
  edit: LineEdit,
  { globalFilter }: Syntax,
): void {
  if (
    edit.kind === 'estimate' &&
    before.kind !== 'file' &&
    estimateIn(after?.title ?? '') !== edit.minutes
  )
    throw refuseWrite(
      'unsupported',
      `That estimate would not be read in the line of ${quoteTitle(before)}. Edit it by hand.`,
    );
  if (edit.kind !== 'title' && edit.kind !== 'tags') return;
  if (!after)
    throw refuseWrite('invalid', 'That would leave the line with no title, or no longer a task.');
  const spellings = edit.kind === 'title' && [
    edit.title,
    edit.title.replace(/^\S+/, '"$&"'),
    // A time that leads the new title has become the task's own.
    withoutTimeMarks(
      edit.title,
      findTimeMarks(edit.title, globalFilter).filter(({ of }) => of === 'title'),
    ),
  ];
  if (spellings && after.kind !== 'file' && !spellings.some((each) => after.title.includes(each)))
    throw refuseWrite(
      'invalid',
      `Part of that title would be read as a field or a block id, leaving "${shorten(after.title, 60)}". Reword it, or set the field itself.`,
    );
  if (before.status !== after.status)
    throw refuseWrite('invalid', 'That title would change its status.');
}
