import { localTimeOf } from '../../core/clock';
import { addDays } from '../../core/day';
import type { LineEdit } from '../../core/edit';
import type { Notice } from '../../core/notices';
import { Refusal } from '../../core/refusal';
import { isFinished, isOpen } from '../../core/task';
import { quoteTitle, shorten } from '../../core/words';
import { firstLine } from '../../markdown/text/cursor';
import { editEntries } from '../../markdown/edit/edits';
import type { Entry } from '../../markdown/tasks/entry';
import { isInboxList } from '../../markdown/notes/note';
import { inOrder } from '../../markdown/text/splice';
import { editTaskFile } from '../../markdown/task-files/write';
import type { Plan } from '../../sources/contract/plan';
import type { History } from '../tasks/history';
import { computeId } from '../tasks/ids';
import { kindOf, noteDayOf } from '../notes/notes';
import type { CurrentNote, EditScope } from './current-notes';
import { revise, toVersion, type Revised } from './revised';

/** Adds one note's part to the plan, and returns what each of its entries becomes. */
export function planNote(
  { note, text }: CurrentNote,
  entries: Entry[],
  edit: LineEdit,
  { syntax, history, today, clock, contents }: EditScope,
  plan: Plan,
): Revised {
  const { path } = note;
  const findFinishing = (entry: Entry): ReturnType<History['findFinish']> =>
    isFinished(entry) ? history.findFinish(path, entry) : undefined;
  const isListed = note.day !== undefined || path === syntax.journal || isInboxList(path);
  const oldestCarried = addDays(today, -contents.carryOverDays);
  const isOld = (entry: Entry): boolean => (noteDayOf({ note, entry }) ?? today) < oldestCarried;
  const [file] = entries.filter(({ kind }) => kind === 'file');
  const finishing = file && findFinishing(file);
  const openBlock = finishing?.became === file?.block ? finishing?.was : undefined;
  const ofFile = file && editTaskFile(text, path, file, edit, { syntax, clock, openBlock });
  if (ofFile)
    plan.notices.push(
      ...ofFile.notices.map((phrasing) => ({ ...phrasing, subject: quoteTitle(file) })),
    );
  const splices = inOrder([
    ...(ofFile?.splices ?? []),
    ...editEntries(
      text,
      entries.filter(({ kind }) => kind !== 'file'),
      edit,
      { syntax, today, localTime: localTimeOf(clock), isListed, isOld, findFinishing },
    ),
  ]);
  const revised = revise(path, text, note.entries, splices, kindOf(note, syntax));
  for (const entry of entries) checkReadsBack(entry, revised.successorOf.get(entry), edit);
  plan.files.push({ path, text, splices });

  // The next date of a task that repeats in place is a new task, which the finished one's id must not reach.
  const repeated = new Set<string>();
  for (const entry of entries) {
    const after = revised.successorOf.get(entry);
    if (!after || after.block === entry.block || edit.kind !== 'status') continue;
    if (edit.status === 'done' && isOpen(after)) repeated.add(computeId(path, entry));
    const earlier = findFinishing(entry);
    if (earlier) plan.history.reopened.push(earlier);
    const was = earlier?.was ?? firstLine(entry.block);
    if (isFinished(after) && (!after.doneOn || !was.startsWith('[ ] ')))
      plan.history.finished.push({
        ...toVersion(path, after),
        path,
        day: today,
        was,
        became: firstLine(after.block),
      });
  }
  for (const rename of revised.renamed)
    if (!repeated.has(rename.from.id)) plan.history.renamed.push(rename);

  if (!file)
    plan.notices.push(
      ...describeInstances(entries, edit, revised.entries.length - note.entries.length),
    );
  return revised;
}

/** What became of the next instances of a note's repeating tasks. `added` counts its new lines. */
function describeInstances(entries: Entry[], edit: LineEdit, added: number): Notice[] {
  if (edit.kind !== 'status' || (added === 0 && edit.status !== 'done')) return [];
  const repeating = entries.filter(
    (entry) =>
      entry.style === 'checkbox' &&
      entry.recurrence &&
      (added === 0 ? isOpen(entry) : entry.status !== edit.status),
  );
  const verb = added > 0 ? 'added' : 'removed';
  // The count alone does not say which of them got one.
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
function checkReadsBack(before: Entry, after: Entry | undefined, edit: LineEdit): void {
  if (edit.kind !== 'title' && edit.kind !== 'tags') return;
  if (!after)
    throw new Refusal(
      'That would leave the line with no title, or no longer a task. Nothing was written.',
    );
  if (
    edit.kind === 'title' &&
    after.kind !== 'file' &&
    !after.title.includes(edit.title) &&
    !after.title.includes(edit.title.replace(/^\S+/, '"$&"'))
  )
    throw new Refusal(
      `Part of that title would be read as a field or a block id, leaving "${shorten(after.title, 60)}". Reword it, or set the field itself. Nothing was written.`,
    );
  if (before.status !== after.status)
    throw new Refusal('That title would change its status. Nothing was written.');
}
