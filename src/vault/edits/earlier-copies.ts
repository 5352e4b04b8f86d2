import type { Edit } from '../../core/edit';
import { quoteTitle } from '../../core/words';
import { isWork, findParent, type Entry } from '../../markdown/tasks/entry';
import type { Splice } from '../../markdown/text/splice';
import { asMoved } from '../../markdown/styles/checkbox';
import { followedBy, planOf, readAfter, type Plan } from '../../sources/contract/plan';
import { Copies } from '../tasks/copies';
import { noteDayOf, type Note, type NoteEntry } from '../notes/notes';
import { CurrentNotes, type EditScope } from './current-notes';

const MAY_UNCOVER: Edit['kind'][] = ['title', 'tags', 'date', 'move'];

/**
 * A line in an earlier daily note stays out of the lists while a later note has a copy of it. Once
 * that copy is reworded or moved, the earlier line would come back, so it is marked as moved.
 */
export async function withEarlierCopiesMarked(
  plan: Plan,
  edits: Edit[],
  scope: EditScope,
): Promise<Plan> {
  const {
    contents,
    today,
    scan: { syntax },
  } = scope;
  const isEdited = ({ path }: Note): boolean => plan.files.some((file) => file.path === path);
  const edited = contents.notes.filter(
    (note) => (note.day ?? note.path === syntax.journal) && isEdited(note),
  );
  if (edited.length === 0 || !edits.some(({ kind }) => MAY_UNCOVER.includes(kind))) return plan;

  const current = new CurrentNotes({ ...scope, read: readAfter(plan, scope.read) });
  const unedited = contents.notes.filter((note) => note.day && !isEdited(note));
  const revised = await Promise.all(
    plan.files.flatMap(({ path }) => {
      const note = edited.find((each) => each.path === path);
      return note ? current.of(note) : [];
    }),
  );
  const before = new Copies(contents, today);
  const after = new Copies(
    { ...contents, notes: [...unedited, ...revised.map(({ note }) => note)] },
    today,
  );

  const marks = planOf({ message: plan.message });
  // A journal holds its own earlier copies, which are known by their day and title.
  const keyOf = (line: NoteEntry): string =>
    `${line.note.path}\n${noteDayOf(line) ?? ''}\n${line.entry.name}`;
  const covered = new Set(
    [...unedited, ...edited]
      .flatMap((note) => note.entries.map((entry) => ({ note, entry })))
      .filter((line) => isWork(line.entry) && before.isSuperseded(line))
      .map(keyOf),
  );
  for (const note of [
    ...unedited,
    ...revised.map((each) => each.note).filter(({ path }) => path === syntax.journal),
  ]) {
    const uncovered = note.entries.filter(
      (entry) =>
        isWork(entry) &&
        covered.has(keyOf({ note, entry })) &&
        !contents.isHabit(entry, noteDayOf({ note, entry }) ?? today) &&
        !after.isSuperseded({ note, entry }),
    );
    if (uncovered.length === 0) continue;
    const { text } = await current.of(note);
    const splices: Splice[] = [];
    for (const old of uncovered) {
      const { entry } = await current.findAgain({ note, entry: old });
      const { contentStart: start, blockEnd: end } = entry.item;
      const block = entry.style === 'logseq' ? undefined : asMoved(text.slice(start, end), syntax);
      if (block) splices.push({ start, end, text: block });
    }
    marks.files.push({ path: note.path, text, splices });
    const marked = new Set<Entry | undefined>(uncovered);
    if (
      note.entries.some(
        (entry) => isWork(entry) && !marked.has(entry) && marked.has(findParent(note, entry)),
      )
    )
      marks.notices.push({
        subject: note.path,
        isNamed: true,
        one: `Sub-tasks that only ${note.path} has stay there.`,
        several: 'keep the sub-tasks that only they have.',
      });
    const isMarked = splices.length === uncovered.length;
    for (const entry of uncovered)
      marks.notices.push({
        subject: quoteTitle(entry),
        one: `Its earlier copy in ${note.path} ${isMarked ? 'was marked as moved' : 'is still open'}.`,
        several: isMarked
          ? 'had their earlier copies marked as moved.'
          : 'have earlier copies that are still open.',
      });
  }
  return { ...followedBy(plan, marks), message: plan.message, tasks: plan.tasks };
}
