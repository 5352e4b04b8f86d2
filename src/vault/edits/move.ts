import { groupBy } from '../../core/collections';
import type { Edit } from '../../core/edit';
import { Refusal } from '../../core/refusal';
import { quoteTitle, shorten } from '../../core/words';
import { dateRespeller } from '../../markdown/tasks/board';
import { blockAsTask } from '../../markdown/edit/edits';
import type { Entry } from '../../markdown/tasks/entry';
import { insertLines } from '../../markdown/edit/insert-lines';
import { dayHeading } from '../../markdown/tasks/journal';
import { splitLines } from '../../markdown/tasks/lines';
import { parseNote } from '../../markdown/notes/note';
import { scanOutline } from '../../markdown/outline/outline';
import { applySplices, composeSplices, type Splice } from '../../markdown/text/splice';
import { findIndentedSibling, subtreeEnd, subtreeLines } from '../../markdown/outline/subtree';
import type { Syntax } from '../../markdown/fields/syntax';
import { lineAfter } from '../../markdown/text/yaml';
import { planOf, type FileEdit, type Plan } from '../../sources/contract/plan';
import type { FoundTask } from '../identity/found-tasks';
import { toTask } from '../tasks/tasks';
import { makeNote, NOTHING } from '../notes/note';
import { kindOf, type Note, type NoteEntry } from '../notes/notes';
import { carryLinks, type Departure } from './carried-links';
import { CurrentNotes, lineToEdit, type CurrentNote, type EditScope } from './current-notes';
import { findDestination, type Destination } from './destination';
import type { BlockMove } from './relinker';
import { revise, toVersion } from './revised';

/** A task with all that is nested in it, cut out of its note. */
interface Cutting {
  note: Note;
  /** The task, and the entries under it. */
  entries: Entry[];
  firstLine: number;
  lines: string[];
}

/** Plans moving tasks, with their sub-items and notes, to the end of another note's tasks. */
export async function planMove(
  found: FoundTask[],
  edit: Extract<Edit, { kind: 'move' }>,
  scope: EditScope,
): Promise<{ plan: Plan; edited: NoteEntry[]; blocks: BlockMove[] }> {
  const { scan, clock, read } = scope;
  const { syntax, layout } = scan;
  const destination = await findDestination(edit.to, scan, clock, read);
  const plan = planOf({ message: `Moved to ${destination.name}`, path: destination.file.path });
  const notes = new CurrentNotes(scope);
  const chosen = new Map<Entry, NoteEntry>();
  for (const task of found) {
    const line = await lineToEdit(task, edit, notes, scope, plan);
    if (line?.entry.kind === 'check')
      throw new Refusal('An End-of-Day check stays in its note. Nothing was written.');
    if (line?.entry.kind === 'file')
      throw new Refusal(
        'A task that is a whole file stays where its tool keeps it. Nothing was written.',
      );
    if (line) chosen.set(line.entry, line);
  }

  const isThere = ({ note, entry }: NoteEntry): boolean =>
    note.path === destination.file.path &&
    entry.section !== 'captures' &&
    (note.path !== syntax.journal || entry.day === destination.journalDay);
  const files = new Map<string, FileEdit>();
  const sources: CurrentNote[] = [];
  const cuttings: Cutting[] = [];
  const departures: Departure[] = [];
  for (const [note, lines] of groupBy(
    [...chosen.values()].filter((line) => !isThere(line)),
    (line) => line.note,
  )) {
    const current = await notes.of(note);
    const { splices, cut } = cutOut(current, new Set(lines.map(({ entry }) => entry)), syntax);
    const file = { path: note.path, text: current.text, splices };
    files.set(note.path, file);
    sources.push(current);
    const respell = dateRespeller(current.text, destination.file.text, syntax);
    const runs = cut.map((cutting) => ({ ...cutting, lines: cutting.lines.map(respell) }));
    for (const run of runs) cuttings.push(run);
    if (note.path !== destination.file.path) departures.push({ file, runs });
  }
  const blocks = await carryLinks(departures, destination.file, scan, plan.notices);

  if (destination.dayWithin && layout.period)
    plan.notices.push(
      `That note is for a whole ${layout.period.period}. To plan a task for ${destination.dayWithin}, postpone it.`,
    );

  const successors = new Map<Entry, NoteEntry>();
  if (cuttings.length === 0) plan.message = `Already in ${destination.name}`;
  else {
    const { file, firstLine } = paste(destination, files.get(destination.file.path), cuttings);
    files.set(file.path, file);
    plan.line = firstLine;
    plan.notices.push(...destination.notices);
    const isCut = new Set(cuttings.flatMap(({ entries }) => entries));
    for (const { path, text, splices } of files.values()) {
      const source = sources.find(({ note }) => note.path === path)?.note;
      const day = source ? source.day : destination.day;
      const kind = kindOf({ path, day }, syntax);
      const revised = revise(
        path,
        text,
        source?.entries ?? parseNote(text, kind).entries,
        splices,
        kind,
      );
      const lost = source?.entries.find(
        (each) => !isCut.has(each) && !revised.successorOf.has(each),
      );
      if (lost)
        throw new Refusal(
          `In ${path}, ${quoteTitle(lost)} would no longer be read as a task. Put a blank line above its list. Nothing was written.`,
        );
      const note = makeNote(
        { path, day, modifiedAt: clock.now },
        { ...NOTHING, entries: revised.entries },
      );
      for (const rename of revised.renamed) plan.history.renamed.push(rename);
      for (const [before, entry] of revised.successorOf) successors.set(before, { note, entry });
      if (path === file.path) follow(cuttings, note, firstLine, successors, plan);
    }
    // The destination goes first, so that a change which is cut short doubles a line and never loses one.
    plan.files = [file, ...[...files.values()].filter((each) => each !== file)];
  }

  const edited = [...chosen.values()].map((line) => {
    const after = successors.get(line.entry) ?? line;
    plan.tasks.push({
      before: toTask(line.note, line.entry, scan),
      after: toTask(after.note, after.entry, scan),
    });
    return after;
  });
  return { plan, edited, blocks };
}

/** A task that is nested in another chosen one goes with that one. */
function cutOut(
  { note, text }: CurrentNote,
  chosen: Set<Entry>,
  syntax: Syntax,
): { splices: Splice[]; cut: Cutting[] } {
  const outline = scanOutline(text);
  const splices: Splice[] = [];
  const cut: Cutting[] = [];
  const indentedLists = new Set(outline.indentedLists);
  /** The start of the item that the last cut leaves first in an indented list. */
  let newFirst: number | undefined;
  for (const entry of note.entries) {
    const { item } = entry;
    if (item.start < (splices.at(-1)?.end ?? 0)) cut.at(-1)?.entries.push(entry);
    else if (chosen.has(entry)) {
      const end = subtreeEnd(text, outline, item);
      const block = text.slice(item.contentStart, item.blockEnd);
      cut.push({
        note,
        entries: [entry],
        firstLine: item.line,
        lines: subtreeLines(text, item, end, blockAsTask({ ...entry, block }, syntax)),
      });
      const after = lineAfter(text, end);
      const isFirst: boolean = indentedLists.has(item.line) || item.start === newFirst;
      newFirst = isFirst ? findIndentedSibling(text, outline, after) : undefined;
      splices.push({ start: item.start, end: newFirst ?? after, text: '' });
    }
  }
  return { splices, cut };
}

/** `cut` is the destination's own edit, if some of the lines come from it. */
function paste(
  destination: Destination,
  cut: FileEdit | undefined,
  cuttings: Cutting[],
): { file: FileEdit; firstLine: number } {
  const { file, journalDay } = destination;
  const without = applySplices(file.text, cut?.splices ?? []);
  const earlier = composeSplices(
    cut?.splices ?? [],
    without,
    journalDay ? dayHeading(without, journalDay) : [],
  );
  const text = applySplices(file.text, earlier);
  const insertion = destination.insertionIn(text, 'tasks');
  const { splice, start } = insertLines(
    text,
    insertion,
    cuttings.flatMap(({ lines }) => lines),
  );
  return {
    file: { ...file, splices: composeSplices(earlier, text, [splice]) },
    firstLine: splitLines(applySplices(text, [splice]).slice(0, start)).length + 1,
  };
}

/** Finds each moved entry in its new note, and refuses the move if one is no longer there to be read. */
function follow(
  cuttings: Cutting[],
  note: Note,
  line: number,
  successors: Map<Entry, NoteEntry>,
  plan: Plan,
): void {
  const byLine = new Map(note.entries.map((entry) => [entry.item.line, entry]));
  for (const { note: source, entries, firstLine, lines } of cuttings) {
    for (const before of entries) {
      const entry = byLine.get(line + before.item.line - firstLine);
      if (entry?.kind !== 'task')
        throw new Refusal(
          `In ${note.path}, "${shorten(before.title, 60)}" would no longer be read as a task. Nothing was written.`,
        );
      successors.set(before, { note, entry });
      plan.history.renamed.push({
        from: toVersion(source.path, before),
        to: toVersion(note.path, entry),
      });
    }
    line += lines.length;
  }
}
