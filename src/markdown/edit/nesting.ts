// This file puts lines under a task, indented as their note is.
import { groupBy } from '../../core/collections';
import { endsWithLines } from '../../core/task-notes';
import type { Syntax } from '../fields/syntax';
import { scanOutline, type ItemSpan, type Outline } from '../outline/outline';
import { countIndentColumns, subtreeEnd } from '../outline/subtree';
import type { Entry } from '../tasks/entry';
import { countItemQuotes, unescapeLine } from '../tasks/notes';
import { findLineBreak } from '../text/cursor';
import type { Splice } from '../text/splice';
import { insertionAfter, insertionAtEnd, nextMarker, readLead } from './insertion-points';
import type { Insertion } from './insertion-points';
import { toPlainLines } from './plain-lines';

/** One more column of indent than this would open a code block. */
const MOST_EXTRA_COLUMNS = 3;

/** Finds what a note adds to a bullet's indent for its sub-items, if it has any. */
export function findIndentStep(note: string, { items }: Outline): string | undefined {
  for (const item of items) {
    if (!item.parent) continue;
    const [outer, { indent }] = [readLead(note, item.parent), readLead(note, item)];
    const step = indent.startsWith(outer.indent) ? indent.slice(outer.indent.length) : '';
    // The indent under a numbered item follows the number's width, and so says nothing of the user's habit.
    if (step === '\t' || (outer.marker.length === 1 && /^ +$/.test(step))) return step;
  }
  return undefined;
}

/** This class finds where a new line goes under one of a note's tasks, and with what indent and marker. */
export class Nesting {
  private readonly outline: Outline;
  private readonly subItems: Map<number | undefined, ItemSpan[]>;
  private step: string | undefined;

  /** `findUsualStep` gives the vault's indent, for a note that nests nothing yet. */
  constructor(
    private readonly note: string,
    private readonly findUsualStep: () => string,
  ) {
    this.outline = scanOutline(note);
    // A new item cannot follow one that shares its parent's line, or that is in a callout under it.
    const models = this.outline.items.filter(
      (item) =>
        item.start !== item.parent?.start &&
        countItemQuotes(note, item) === (item.parent ? countItemQuotes(note, item.parent) : 0),
    );
    this.subItems = groupBy(models, ({ parent }) => parent?.start);
  }

  /** Places an item after all that a task has under it. A task file has its whole body under it. */
  findInsertion({ kind, item }: Entry): Insertion {
    const { note, outline } = this;
    if (kind === 'file') {
      const [last, end] = [this.subItems.get(undefined)?.at(-1), insertionAtEnd(note)];
      const after = last && insertionAfter(note, outline, last);
      return after && note.slice(after.at).trim() === '' ? after : end;
    }
    const at = subtreeEnd(note, outline, item);
    const last = this.subItems.get(item.start)?.at(-1);
    const { indent, marker } = readLead(note, last ?? item);
    if (last) return { at, lead: '\n', indent, marker: nextMarker(marker) };
    return { at, lead: '\n', indent: this.indentUnder(item), marker: toBullet(marker) };
  }

  /** Returns the splices that add plain bullets under these entries. `readNotes` gives an entry's whole notes. */
  addNotes(
    entries: Entry[],
    text: string,
    syntax: Syntax,
    readNotes: (entry: Entry) => string | undefined,
  ): Splice[] {
    const lineBreak = findLineBreak(this.note);
    const lines = toPlainLines(text, syntax, true);
    // A task and its last sub-task end at the same place, where the sub-task's lines must come first.
    return entries
      .toSorted((a, b) => b.item.start - a.item.start)
      .flatMap((entry) => {
        const { at, indent, marker = '-' } = this.findInsertion(entry);
        const marked = lines.map((line) => line.replace(/^-/, toBullet(marker)));
        const added = marked.map((line) => lineBreak + (indent + line).trimEnd()).join('');
        // Some lines are read back with another indent, or as fields, so the note's own text is compared too.
        const isThere =
          this.note.endsWith(added, at) ||
          endsWithLines(readNotes(entry), marked.map(unescapeLine).join('\n'));
        return isThere ? [] : { start: at, end: at, text: added };
      });
  }

  private indentUnder({ start, contentStart }: ItemSpan): string {
    const { note } = this;
    const step = (this.step ??= findIndentStep(note, this.outline) ?? this.findUsualStep());
    const bullet = note.slice(start, contentStart).replace(/#+ +$/, '');
    const indent = (/^[ \t>]*/.exec(bullet)?.[0] ?? '').replace(/>$/, '> ');
    const measure = (lead: string): number => countIndentColumns(lead.replace(/[^\t]/g, ' '));
    const width = measure(bullet.replace(/^[ \t>]*/, indent));
    const extra = measure(indent + step) - width;
    return extra >= 0 && extra <= MOST_EXTRA_COLUMNS
      ? indent + step
      : indent + ' '.repeat(width - measure(indent));
  }
}

const toBullet = (marker: string): string => (marker.length === 1 ? marker : '-');
