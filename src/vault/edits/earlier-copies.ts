import type { Edit } from '../../core/edit';
import { quoteTitle } from '../../core/words';
import { isWork, findParent, type Entry } from '../../markdown/tasks/entry';
import { asMoved } from '../../markdown/styles/checkbox';
import type { Splice } from '../../markdown/text/splice';
import { listLines } from '../identity/traces';
import { holdsDays, getNoteDay, type Note, type NoteEntry } from '../notes/note';
import { Copies } from '../tasks/copies';
import type { EditScope } from './draft';

const MAY_UNCOVER: Edit['kind'][] = ['title', 'tags', 'date', 'time', 'estimate', 'move'];

/**
 * A line in an earlier daily note stays out of the lists while a later note has a copy of it. Once
 * that copy is reworded or moved, the earlier line would come back, so it is marked as moved.
 */
export async function markEarlierCopies(edits: Edit[], scope: EditScope): Promise<void> {
  const { draft, contents, syntax, today } = scope;
  if (!edits.some(({ kind }) => MAY_UNCOVER.includes(kind))) return;
  const editedPaths = new Set(draft.editedPaths);
  const dated = contents.notes.filter((note) => holdsDays(note, syntax));
  const edited = dated.filter(({ path }) => editedPaths.has(path));
  if (edited.length === 0) return;

  const unedited = dated.filter(({ day, path }) => day && !editedPaths.has(path));
  const revised = await Promise.all(edited.map((note) => draft.open(note)));
  const before = contents.getRules(today).copies();
  const after = new Copies({ ...contents, notes: [...unedited, ...revised] }, today);
  // A journal holds its own earlier copies, which are known by their day, title and time.
  const toKey = (line: NoteEntry): string =>
    `${line.note.path}\n${getNoteDay(line) ?? ''}\n${line.entry.name}\n${line.entry.time ?? ''}`;
  const covered = new Set(
    listLines(dated)
      .filter((line) => isWork(line.entry) && before.isSuperseded(line))
      .map(toKey),
  );
  for (const note of [...unedited, ...revised.filter(({ path }) => path === syntax.journal)]) {
    const uncovered = note.entries.filter(
      (entry) =>
        isWork(entry) &&
        covered.has(toKey({ note, entry })) &&
        !contents.isHabit(entry, getNoteDay({ note, entry }) ?? today) &&
        !after.isSuperseded({ note, entry }),
    );
    if (uncovered.length > 0) await markAsMoved(note, uncovered, scope);
  }
}

async function markAsMoved(
  note: Note,
  uncovered: Entry[],
  { draft, syntax }: EditScope,
): Promise<void> {
  const current = await draft.open(note);
  const splices: Splice[] = [];
  for (const old of uncovered) {
    const { style, item } = (await draft.findAgain({ note, entry: old })).entry;
    const { contentStart: start, blockEnd: end } = item;
    const text = style === 'logseq' ? undefined : asMoved(current.text.slice(start, end), syntax);
    if (text) splices.push({ start, end, text });
  }
  draft.revise(current, splices);
  const marked = new Set<Entry | undefined>(uncovered);
  const isLeftBehind = (entry: Entry): boolean =>
    isWork(entry) && !marked.has(entry) && marked.has(findParent(note, entry));
  if (note.entries.some(isLeftBehind))
    draft.notices.push({
      subject: note.path,
      isNamed: true,
      one: `Sub-tasks that only ${note.path} has stay there.`,
      several: 'keep the sub-tasks that only they have.',
    });
  const isMarked = splices.length === uncovered.length;
  for (const entry of uncovered)
    draft.notices.push({
      subject: quoteTitle(entry),
      one: `Its earlier copy in ${note.path} ${isMarked ? 'was marked as moved' : 'is still open'}.`,
      several: isMarked
        ? 'had their earlier copies marked as moved.'
        : 'have earlier copies that are still open.',
    });
}
