import { linkIn } from '../..';
import { localTimeOf } from '../../../core/clock';
import { groupBy } from '../../../core/collections';
import type { Edit, LineEdit } from '../../../core/edit';
import { editInWords } from '../../../core/edit-words';
import { Refusal } from '../../../core/refusal';
import { isFinished, isOpen } from '../../../core/task';
import { shorten } from '../../../core/words';
import { firstLine } from '../../../markdown/cursor';
import { editEntries } from '../../../markdown/edits';
import type { Entry } from '../../../markdown/entry';
import { inOrder } from '../../../markdown/splice';
import { editTaskFile } from '../../../markdown/task-files/write';
import { followedBy, isEmptyPlan, mergePlans, planOf, readAfter, type Plan } from '../../plan';
import type { Found, FoundTask } from '../identity/found-tasks';
import type { History } from '../identity/history';
import { idOf } from '../identity/ids';
import { toTask } from '../lists/tasks';
import { kindOf, type Note, type NoteEntry } from '../scanning/notes';
import { CurrentNotes, lineToEdit, type CurrentNote, type EditScope } from './current-notes';
import { withEarlierCopiesMarked } from './earlier-copies';
import { planFiling } from './filing';
import { planMove } from './move';
import { withLinksRewritten } from './note-links';
import { effectsOnTwins, sideEffects, stillLeftOut } from './notices';
import { withOccurrencesFollowed } from './occurrences';
import { withTaskFilesRenamed } from './renaming';
import { revise, versionOf, type Revised } from './revised';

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
  if (inboxNotes.length > 0) {
    const [edit, another] = edits;
    if (edit?.kind !== 'move' || another)
      throw new Refusal('That is a whole note in the inbox, not a task. Move the note to file it.');
    plans.push(await planFiling(inboxNotes, edit.to, context));
  }

  let plan: Plan | undefined;
  for (const edit of tasks.length > 0 ? edits : []) {
    const scope = { ...context, read: plan ? readAfter(plan, context.read) : context.read };
    const step = await (edit.kind === 'move'
      ? planMove(tasks, edit, scope)
      : planEdit(tasks, edit, scope));
    plan = plan ? followedBy(plan, step.plan) : step.plan;
    tasks = step.edited.map((line) => ({
      ref: { id: idOf(line.note.path, line.entry) },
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
  return withLinksRewritten(await withTaskFilesRenamed(merged, context), context);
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
    const task = toTask(noteAfter, after, context.scan.layout);
    // The answer says when it was finished, even where the note gets no date.
    if (edit.kind === 'status' && isFinished(task))
      task.doneOn ??= entry.status === after.status ? contents.doneDayOf(note, entry) : today;
    plan.tasks.push({ before: toTask(note, entry, context.scan.layout), after: task });
    plan.notices.push(...sideEffects(entry, after, edit, today));
    if (
      edit.kind === 'postpone' &&
      edit.day > today &&
      note.day &&
      contents.isHabit(entry, note.day)
    )
      plan.notices.push(
        "It is a habit, so this line will not come back: that day's note has its own.",
      );
    const link = linkIn(entry.name);
    if (link) plan.sameAs.push({ id: link.id, source: link.source });
  }
  for (const { note, entry } of twins)
    plan.sameAs.push({ id: idOf(note.path, entry), source: 'vault' });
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

/** Adds one note's part to the plan, and returns what each of its entries becomes. */
function planNote(
  { note, text }: CurrentNote,
  entries: Entry[],
  edit: LineEdit,
  { syntax, history, today, clock, contents }: EditScope,
  plan: Plan,
): Revised {
  const { path } = note;
  const finishingOf = (entry: Entry): ReturnType<History['finishOf']> =>
    isFinished(entry) ? history.finishOf(path, entry) : undefined;
  const isListed = note.day !== undefined || path === syntax.journal || contents.isInboxList(path);
  const [file] = entries.filter(({ kind }) => kind === 'file');
  const finishing = file && finishingOf(file);
  const openBlock = finishing?.became === file?.block ? finishing?.was : undefined;
  const ofFile = file && editTaskFile(text, path, file, edit, { syntax, clock, openBlock });
  plan.notices.push(...(ofFile?.notices ?? []));
  const splices = inOrder([
    ...(ofFile?.splices ?? []),
    ...editEntries(
      text,
      entries.filter(({ kind }) => kind !== 'file'),
      edit,
      { syntax, today, localTime: localTimeOf(clock), isListed, finishingOf },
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
    if (edit.status === 'done' && isOpen(after)) repeated.add(idOf(path, entry));
    const earlier = finishingOf(entry);
    if (earlier) plan.history.reopened.push(earlier);
    const was = earlier?.was ?? firstLine(entry.block);
    if (isFinished(after) && (!after.doneOn || !was.startsWith('[ ] ')))
      plan.history.finished.push({
        ...versionOf(path, after),
        path,
        day: today,
        was,
        became: firstLine(after.block),
      });
  }
  for (const rename of revised.renamed)
    if (!repeated.has(rename.from.id)) plan.history.renamed.push(rename);

  const added = revised.entries.length - note.entries.length;
  if (added !== 0 && !file) {
    const instances =
      Math.abs(added) === 1 ? 'Its next instance was' : `${Math.abs(added)} next instances were`;
    if (entries.some(({ recurrence }) => recurrence))
      plan.notices.push(`${instances} ${added > 0 ? 'added' : 'removed'}.`);
  } else if (
    edit.kind === 'status' &&
    edit.status === 'done' &&
    entries.some((entry) => entry.style === 'checkbox' && entry.recurrence && isOpen(entry))
  )
    plan.notices.push('Its rule has ended, so no next instance was added.');
  return revised;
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
