import { groupBy } from '../../core/collections';
import { refuseWrite } from '../../core/failures';
import { quoteTitle, shorten } from '../../core/words';
import { blockAsTask } from '../../markdown/edit/edits';
import { insertLines } from '../../markdown/edit/insert-lines';
import type { Syntax } from '../../markdown/fields/syntax';
import { scanOutline } from '../../markdown/outline/outline';
import { findIndentedSibling, subtreeEnd, subtreeLines } from '../../markdown/outline/subtree';
import { dateRespeller } from '../../markdown/tasks/board';
import type { Entry } from '../../markdown/tasks/entry';
import type { Splice } from '../../markdown/text/splice';
import { lineAfter } from '../../markdown/text/yaml';
import { carryLinks, type Cutting, type Departure } from './carried-links';
import { findDestination } from './destination';
import type { Destination, Draft, DraftLine, DraftNote, EditSummary } from './draft';
import { keepBlockDays } from './times';

/** Moves tasks, with their sub-items and notes, to the end of the tasks of another note of this vault. */
export async function moveLines(
  lines: DraftLine[],
  to: string,
  draft: Draft,
): Promise<EditSummary> {
  const { syntax, layout } = draft.scan;
  const destination = await findDestination(to, draft);
  const { path, text } = destination;
  for (const { entry } of lines) {
    if (entry.kind === 'check')
      throw refuseWrite('unsupported', 'An End-of-Day check stays in its note.');
    if (entry.kind === 'file')
      throw refuseWrite(
        'unsupported',
        'A task that is a whole file stays where its tool keeps it.',
      );
  }

  const isThere = ({ note, entry }: DraftLine): boolean =>
    note.path === path &&
    entry.section !== 'captures' &&
    (note.path !== syntax.journal || entry.day === destination.journalDay);
  const leaving = lines.filter((line) => !isThere(line));
  const departures = [...groupBy(leaving, ({ note }) => note)].map(([note, its]): Departure => {
    const { splices, cuttings } = cutOut(note, new Set(its.map(({ entry }) => entry)), syntax);
    const respell = dateRespeller(note.text, text, syntax);
    for (const cutting of cuttings) cutting.lines = cutting.lines.map(respell);
    return { note, rest: draft.revise(note, splices).text, cuttings };
  });
  const fromElsewhere = departures.filter(({ note }) => note.path !== path);
  await carryLinks(fromElsewhere, destination, draft);
  if (destination.dayWithin && layout.period)
    draft.notices.push(
      `That note is for a whole ${layout.period.period}. To plan a task for ${destination.dayWithin}, postpone it.`,
    );
  if (departures.length === 0)
    return { message: `Already in ${destination.name}`, path, isChange: false };

  const line = await paste(departures, destination, draft);
  for (const { note } of departures) {
    const lost = note.entries.find((entry) => !draft.findLatest({ note, entry }));
    if (lost)
      throw refuseWrite(
        'unsafe',
        `In ${note.path}, ${quoteTitle(lost)} would no longer be read as a task. Put a blank line above its list.`,
      );
  }
  const moved = departures.flatMap(({ note, cuttings }) =>
    cuttings.flatMap(({ entries }) => entries.map((entry) => ({ note, entry }))),
  );
  keepBlockDays(moved, draft);
  return { message: `Moved to ${destination.name}`, path, line, isChange: true };
}

/** A task that is nested in another chosen one goes with that one. */
function cutOut(
  { text, entries }: DraftNote,
  chosen: Set<Entry>,
  syntax: Syntax,
): { splices: Splice[]; cuttings: Cutting[] } {
  const outline = scanOutline(text);
  const splices: Splice[] = [];
  const cuttings: Cutting[] = [];
  const indentedLists = new Set(outline.indentedLists);
  /** The latest cut has made the item at this offset the first of an indented list. */
  let newFirst: number | undefined;
  for (const entry of entries) {
    const { item } = entry;
    if (item.start < (splices.at(-1)?.end ?? 0)) cuttings.at(-1)?.entries.push(entry);
    else if (chosen.has(entry)) {
      const block = text.slice(item.contentStart, item.blockEnd);
      const lines = subtreeLines(text, outline, item, blockAsTask({ ...entry, block }, syntax));
      cuttings.push({ entries: [entry], firstLine: item.line, lines });
      const after = lineAfter(text, subtreeEnd(text, outline, item));
      const isFirst: boolean = indentedLists.has(item.line) || item.start === newFirst;
      newFirst = isFirst ? findIndentedSibling(text, outline, after) : undefined;
      splices.push({ start: item.start, end: newFirst ?? after, text: '' });
    }
  }
  return { splices, cuttings };
}

/**
 * Inserts the cut lines and returns the number of the first, or refuses if an entry is not read in
 * its new place.
 */
async function paste(
  departures: Departure[],
  destination: Destination,
  draft: Draft,
): Promise<number> {
  const ready = await draft.openDestination(destination);
  const { splice, line: top } = insertLines(
    ready.text,
    destination.insertionIn(ready.text, 'tasks'),
    departures.flatMap(({ cuttings }) => cuttings.flatMap(({ lines }) => lines)),
  );
  const note = draft.revise(ready, [splice]);
  const byLine = new Map(note.entries.map((entry) => [entry.item.line, entry]));

  let line = top;
  for (const { note: source, cuttings } of departures)
    for (const { entries, firstLine, lines } of cuttings) {
      for (const before of entries) {
        const entry = byLine.get(line + before.item.line - firstLine);
        if (entry?.kind !== 'task')
          throw refuseWrite(
            'unsafe',
            `In ${note.path}, "${shorten(before.title, 60)}" would no longer be read as a task.`,
          );
        draft.follow({ note: source, entry: before }, { note, entry });
      }
      line += lines.length;
    }
  return top;
}
