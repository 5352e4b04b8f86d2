import { linkIn } from '../../sources';
import { groupBy } from '../../core/collections';
import type { Edit, LineEdit } from '../../core/edit';
import { editInWords } from '../../core/edit-words';
import { Refusal } from '../../core/refusal';
import { isFinished, isOpen } from '../../core/task';
import { quoteTitle } from '../../core/words';
import type { Entry } from '../../markdown/tasks/entry';
import {
  followedBy,
  isEmptyPlan,
  mergePlans,
  planOf,
  readAfter,
  type Plan,
} from '../../sources/contract/plan';
import type { Found, FoundTask } from '../identity/found-tasks';
import { toTask } from '../tasks/tasks';
import type { Note, NoteEntry } from '../notes/notes';
import { CurrentNotes, lineToEdit, type EditScope } from './current-notes';
import { withEarlierCopiesMarked } from './earlier-copies';
import { planFiling } from './filing';
import { planMove } from './move';
import { planNote } from './note-edit';
import { withLinksRewritten } from './note-links';
import { effectsOnTwins, sideEffects, stillLeftOut } from './notices';
import { withOccurrencesFollowed } from './occurrences';
import type { BlockMove } from './relinker';
import { withTaskFilesRenamed } from './renaming';

/** Plans each edit on the notes as the edits before it leave them. */
export async function planEdits(
  found: (Found | Refusal | undefined)[],
  edits: Edit[],
  context: EditScope,
): Promise<Plan> {
  const all = found.filter(
    (each): each is Found => each !== undefined && !(each instanceof Refusal),
  );
  const inboxNotes = all.filter((each) => 'inboxNote' in each);
  let tasks = all.filter((each) => 'named' in each);
  const plans: Plan[] = [];
  if (inboxNotes[0]) {
    const [edit, another] = edits;
    if (edit?.kind !== 'move' || another)
      throw new Refusal(
        `${inboxNotes[0].inboxNote.path} is a whole note in the inbox, not a task. Move the note to file it.`,
      );
    plans.push(await planFiling(inboxNotes, edit.to, context));
  }

  let plan: Plan | undefined;
  let blocks: BlockMove[] = [];
  for (const edit of tasks.length > 0 ? edits : []) {
    const scope = { ...context, read: plan ? readAfter(plan, context.read) : context.read };
    const step =
      edit.kind === 'move'
        ? await planMove(tasks, edit, scope)
        : { ...(await planEdit(tasks, edit, scope)), blocks: [] };
    blocks = blocks.concat(step.blocks);
    plan = plan ? followedBy(plan, step.plan) : step.plan;
    tasks = step.edited.map((line) => ({
      ref: { id: toTask(line.note, line.entry, context.scan).id },
      named: line,
      live: line,
    }));
  }
  plan?.notices.push(
    ...stillLeftOut(
      tasks.map(({ named }) => named),
      edits,
      context,
    ),
  );
  if (plan) {
    for (const extend of [withEarlierCopiesMarked, withOccurrencesFollowed])
      plan = await extend(plan, edits, context);
    plans.push(plan);
  }
  const merged = mergePlans(plans);
  const clash = merged.moves.find(({ from }) => merged.files.some(({ path }) => path === from));
  if (clash)
    throw new Refusal(
      `Move ${clash.from} and the tasks in it one after the other. Nothing was written.`,
    );
  return withLinksRewritten(await withTaskFilesRenamed(merged, context), context, blocks);
}

/** Plans an edit of these tasks, and of every line that shares a 🆔 with one. */
async function planEdit(
  found: FoundTask[],
  edit: LineEdit,
  context: EditScope,
): Promise<{ plan: Plan; edited: NoteEntry[] }> {
  const { contents, today } = context;
  const plan = planOf({ message: '' });
  const notes = new CurrentNotes(context);
  const chosen = new Map<Entry, NoteEntry>();
  for (const target of found) {
    const line = await lineToEdit(target, edit, notes, context, plan);
    if (line) chosen.set(line.entry, line);
  }

  const sharedIds = new Set([...chosen.keys()].flatMap(({ sharedId }) => sharedId ?? []));
  const isTwin = (entry: Entry): boolean =>
    sharedIds.has(entry.sharedId ?? '') &&
    !chosen.has(entry) &&
    (edit.kind === 'status' || isOpen(entry));
  const twins: NoteEntry[] = [];
  for (const scanned of sharedIds.size > 0 ? contents.notes : []) {
    if (!scanned.entries.some(({ sharedId = '' }) => sharedIds.has(sharedId))) continue;
    const { note } = await notes.of(scanned);
    for (const entry of note.entries) if (isTwin(entry)) twins.push({ note, entry });
  }

  const successors = new Map<Entry, Entry>();
  const revisedNotes = new Map<Note, Note>();
  for (const [note, lines] of groupBy([...chosen.values(), ...twins], ({ note }) => note)) {
    const edited = planNote(
      await notes.of(note),
      lines.map(({ entry }) => entry),
      edit,
      context,
      plan,
    );
    for (const [before, after] of edited.successorOf) successors.set(before, after);
    revisedNotes.set(note, { ...note, entries: edited.entries });
  }

  for (const { note, entry } of chosen.values()) {
    const after = successors.get(entry) ?? entry;
    const noteAfter = (successors.has(entry) && revisedNotes.get(note)) || note;
    const task = toTask(noteAfter, after, context.scan);
    // The answer says when it was finished, even where the note gets no date.
    if (edit.kind === 'status' && isFinished(task))
      task.doneOn ??= entry.status === after.status ? contents.doneDayOf(note, entry) : today;
    plan.tasks.push({ before: toTask(note, entry, context.scan), after: task });
    plan.notices.push(...sideEffects(entry, after, edit, today));
    const isPutOff = edit.kind === 'postpone' && edit.day > today;
    if (isPutOff && note.day && contents.isHabit(entry, note.day))
      plan.notices.push({
        subject: quoteTitle(entry),
        one: "It is a habit, so this line will not come back: that day's note has its own.",
        several: "are habits, so these lines will not come back: that day's note has its own.",
      });
    const link = linkIn(entry.name);
    if (link) plan.sameAs.push({ id: link.id, source: link.source });
  }
  for (const { note, entry } of twins) plan.sameAs.push(toTask(note, entry, context.scan));
  plan.notices.push(...effectsOnTwins(twins, successors, edit, today));
  plan.message =
    chosen.size > 0
      ? editInWords(edit, !isEmptyPlan(plan), today)
      : 'Already moved on to its next date';
  const edited = [...chosen.values()].map(({ note, entry }) => ({
    note: revisedNotes.get(note) ?? note,
    entry: successors.get(entry) ?? entry,
  }));
  return { plan, edited };
}
