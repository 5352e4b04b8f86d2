import { needsOpenTask, type Edit } from '../../core/edit';
import { refuseWrite } from '../../core/failures';
import { Refusal, refuseTask, TaskRefusal } from '../../core/refusal';
import { isFinished, isOpen } from '../../core/task';
import { quoteTitle } from '../../core/words';
import type { Entry } from '../../markdown/tasks/entry';
import type { Plan, TaskChange } from '../../sources/contract/plan';
import { checkRevision } from '../../sources/contract/source';
import type { LineTarget, Target } from '../identity/resolver';
import { toTask } from '../tasks/tasks';
import type { Draft, DraftLine, EditScope, EditSummary } from './draft';
import { markEarlierCopies } from './earlier-copies';
import { fileNotes } from './filing';
import { editLines } from './line-edits';
import { moveLines } from './move';
import { rewriteLinks } from './note-links';
import { explainStillLeftOut } from './notices';
import { followOccurrences } from './occurrences';
import { renameTaskFiles } from './renaming';
import { describeTimeEffects } from './time-notices';
import { findNightShift, keepDeadlineTimes, setTimes } from './times';

const choosesDay = ({ kind }: Edit): boolean => ['date', 'postpone', 'move'].includes(kind);

/** Plans the edits in turn, and then all that has to change with them. */
export async function planEdits(targets: Target[], edits: Edit[], scope: EditScope): Promise<Plan> {
  const { draft } = scope;
  const inboxNotes = targets.filter((target) => 'inboxNote' in target);
  const filing = inboxNotes.length > 0 ? await fileNotes(inboxNotes, edits, scope) : undefined;
  const unedited = filing?.tasks ?? [];
  const chosen = new Map<Entry, DraftLine>();
  for (const target of targets.filter((each) => 'named' in each)) {
    if (target.hasMovedOn) unedited.push(checkFinishedAlready(target, edits, draft));
    else {
      const line = await findLineToEdit(target, edits, scope);
      chosen.set(line.entry, line);
    }
  }

  const lines = [...chosen.values()];
  const listLatest = (): DraftLine[] => lines.flatMap((line) => draft.findLatest(line) ?? []);
  const summaries: EditSummary[] = filing ? [filing] : [];
  for (const edit of lines.length > 0 ? edits : []) {
    const latest = listLatest();
    if (latest.length < lines.length)
      throw refuseWrite('invalid', 'One of these edits removes a task that the next is for.');
    if (edit.kind === 'move') summaries.push(await moveLines(latest, edit.to, draft));
    else if (edit.kind === 'time' && edit.hours && !edits.some(choosesDay))
      summaries.push(...(await setTimes(latest, edit.hours, scope)));
    else summaries.push(await editLines(latest, edit, scope));
    // The note comes after the tick, since a next instance may take over the lines under its task.
    if (edit.kind === 'status' && edit.note !== undefined)
      summaries.push(await editLines(listLatest(), { kind: 'notes', text: edit.note }, scope));
  }
  await settleTimes(lines, edits, scope);
  const listChanges = (): TaskChange[] => lines.map((line) => toChange(line, edits, scope));

  for (const notice of explainStillLeftOut(listLatest(), edits, scope)) draft.notices.push(notice);
  const changes = listChanges();
  await markEarlierCopies(edits, scope);
  if (edits.some(({ kind }) => kind === 'status')) await followOccurrences(changes, scope);
  const edited = new Set(draft.editedPaths);
  const clash = draft.moves.find(({ from }) => edited.has(from));
  if (clash)
    throw refuseWrite('invalid', `Move ${clash.from} and the tasks in it one after the other.`);
  await renameTaskFiles(changes, scope);
  await rewriteLinks(draft);

  const [first = summaries[0], second] = summaries.filter(({ isChange }) => isChange);
  const { message = 'Already moved on to its next date', path, line } = first ?? {};
  return draft.toPlan({
    message: second && edits.length > 1 ? 'Updated' : message,
    path,
    line,
    tasks: [...unedited, ...listChanges()],
  });
}

/** Makes the edits that a new time calls for, and says what became of each task's time. */
async function settleTimes(lines: DraftLine[], edits: Edit[], scope: EditScope): Promise<void> {
  const { draft, today } = scope;
  const findLatest = (line: DraftLine): DraftLine => draft.findLatest(line) ?? line;
  if (edits.some((edit) => edit.kind === 'time' && edit.hours)) {
    for (const line of lines) {
      const shift = findNightShift(line, edits, draft);
      if (shift) await editLines([findLatest(line)], shift, scope);
    }
    keepDeadlineTimes(lines, draft);
  }
  for (const line of lines)
    draft.notices.push(...describeTimeEffects(line, findLatest(line), edits, today));
}

/**
 * Finishing a repeating task gives it a new id. Its old id may be finished again, which changes
 * nothing, and any other edit is refused.
 */
function checkFinishedAlready({ ref, task }: LineTarget, edits: Edit[], draft: Draft): TaskChange {
  if (edits.every((edit) => edit.kind === 'status' && edit.status === 'done')) {
    if (edits.some((edit) => edit.kind === 'status' && edit.note !== undefined))
      draft.notices.push({
        subject: quoteTitle(task),
        one: 'It had been finished before, so this note was not added.',
        several: 'had been finished before, so this note was not added to them.',
      });
    return { after: task };
  }
  throw new TaskRefusal(
    'changed',
    `The task ${ref.id} has moved on to its next date, as ${task.id}. Nothing was written.`,
    () => `${quoteTitle(task)} has moved on to its next date. Nothing was written.`,
  );
}

/** Checks that the named line is still as it was seen, and returns the line that the edits land on. */
async function findLineToEdit(
  { ref, named, live }: LineTarget,
  edits: Edit[],
  { draft, scan }: EditScope,
): Promise<DraftLine> {
  if (live instanceof Refusal) throw live;
  const seen = await draft.findAgain(named);
  const task = toTask(seen.note, seen.entry, scan);
  checkRevision(ref, task);
  const line = live === named ? seen : await draft.findAgain(live);
  const { title, status } = line.entry;
  const reopens = edits.some((edit) => edit.kind === 'status' && edit.status === 'open');
  if (edits.some(needsOpenTask) && !isOpen(line.entry) && !reopens)
    throw refuseTask('unsupported', { id: ref.id, title }, `is ${status}. Reopen it first.`);
  if (line !== seen) {
    draft.sameAs.push(task);
    draft.notices.push({
      subject: quoteTitle(line.entry),
      one: `That line was rolled over, so this went to its copy in ${line.note.path}.`,
      several: 'were rolled over, so this went to their latest copies.',
    });
  }
  return line;
}

function toChange(
  line: DraftLine,
  edits: Edit[],
  { draft, scan, contents, today }: EditScope,
): TaskChange {
  const { note, entry } = line;
  const latest = draft.findLatest(line) ?? line;
  const after = toTask(latest.note, latest.entry, scan);
  // The answer says when the task was finished, even where the note gets no date.
  if (edits.at(-1)?.kind === 'status' && isFinished(after))
    after.doneOn ??= entry.status === after.status ? contents.findDoneDay(note, entry) : today;
  return { before: toTask(note, entry, scan), after };
}
