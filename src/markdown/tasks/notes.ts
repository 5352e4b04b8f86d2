// This file reads the text and plain bullets under each task. A line belongs only to the nearest
// task above it, so the notes of all tasks together are no longer than their note.
import type { CardDates } from '../dates/card-dates';
import { isCardDate, readFields } from '../fields/fields';
import { LONGEST_LINE } from '../fields/facts';
import type { Syntax } from '../fields/syntax';
import type { ItemSpan, ListItem, Outline } from '../outline/outline';
import { listCodeLines } from '../outline/spans';
import { countIndentColumns, readQuoteAndIndent } from '../outline/subtree';
import { lineEnd, nextLineStart, skip } from '../text/cursor';
import { unescapeText } from '../text/escape';
import type { Entry } from './entry';

/** Logseq keeps a block's dates, properties and clock in these lines. */
const LOGSEQ_FIELD =
  /^(?:(?:SCHEDULED|DEADLINE): <|[\w-]+::(?: |$)|:LOGBOOK:|CLOCK: \[|\* State "|:END:)/;
const EMPTY_ITEM = /^[-*+](?: \[ \])?$/;
const INDENT_BELOW = /[\r\n]+[ \t\u00a0>]/y;
const LEAD = /[\s>]*/y;
const DIGITS = /\d*/y;

/** A holder is a task's item, or a plain item inside one, which later lines may still be nested in. */
interface Holder {
  item: ListItem;
  /** The holder's lines are the notes of this entry. */
  entry: Entry;
  /** The holder's lines start with these spaces and quote marks in the notes, whether the note has tabs or spaces. */
  margin: string;
  /** The first line of text below the item's own was at this column. */
  column: number | undefined;
  /** The item's quote marks and the column of its bullet are read on first use, since most tasks have no notes. */
  lead: { quote: string; column: number } | undefined;
}

/** Sets `notes` on the entries that have any. `entries` are those of list items, in order. */
export function attachNotes(
  text: string,
  outline: Outline,
  entries: Entry[],
  syntax: Syntax,
  cardDates: CardDates | undefined,
): void {
  // Most tasks have nothing under them, and every note of a vault comes here.
  if (!entries.some(({ item }) => mayHaveLinesUnder(text, item))) return;
  const { items } = outline;
  const code = listCodeLines(outline);
  const open: Holder[] = [];

  const isProse = (words: string): boolean =>
    !EMPTY_ITEM.test(words) &&
    !(syntax.isLogseq && LOGSEQ_FIELD.test(words)) &&
    !(cardDates && isOnlyCardDate(words, cardDates));

  /** Gives each line between an item and the next to the innermost holder that it is nested in. */
  const addLinesBelow = (item: ListItem, limit: number): void => {
    let blanks = 0;
    for (let { end, line: number } = item, start; (start = nextLineStart(text, end)) < limit;) {
      end = lineEnd(text, start);
      const line = text.slice(start, end);
      const isCode = code.has(++number);
      if (!/[^\s>]/.test(line) && !(isCode && countQuotes(line) > countItemQuotes(text, item))) {
        blanks++;
        continue;
      }
      let holder: Holder | undefined;
      let inside: string | undefined;
      while ((holder = open.at(-1))) {
        inside = readInside(text, holder, line, end <= item.blockEnd);
        if (inside !== undefined) break;
        open.pop();
      }
      if (!holder || inside === undefined) return;
      const column = countIndentColumns(inside);
      const extra = ' '.repeat(Math.max(0, column - (holder.column ??= column)));
      const words = inside.trim();
      // A line that runs on with no indent gets no margin, or deep nesting would multiply its length.
      const lead = (holder.margin + extra).slice(0, countLeadColumns(line, words));
      if (isCode || isProse(words))
        addLine(holder.entry, lead + (isCode ? words : unescapeLine(words)), blanks);
      blanks = 0;
    }
  };

  let next = 0;
  let index = 0;
  for (const item of items) {
    const limit = items[++index]?.start ?? text.length;
    while (open.length > 0 && open.at(-1)?.item !== item.parent) open.pop();
    const outer = open.at(-1);
    // Several items can start on one line, which then belongs to the last of them.
    const ownsLine = limit !== item.start;
    const entry =
      ownsLine && entries[next]?.item.start === item.start ? entries[next++] : undefined;
    // A bullet whose box is only an icon, such as `[!]`, is a remark on the task above it.
    if (entry && !(entry.isMarker && outer))
      open.push({ item, entry, margin: '', column: undefined, lead: undefined });
    else if (outer) {
      const start = skip(LEAD, text, item.start);
      const quotes = countItemQuotes(text, item) - countItemQuotes(text, outer.item);
      const marks = '> '.repeat(Math.max(0, quotes));
      const words = text.slice(start, item.end).trimEnd();
      if (ownsLine && isProse(words))
        addLine(outer.entry, outer.margin + marks + unescapeLine(words));
      const width = skip(DIGITS, text, start) - start + '- '.length;
      const margin = outer.margin + marks + ' '.repeat(width);
      open.push({ item, entry: outer.entry, margin, column: undefined, lead: undefined });
    } else continue;
    if (limit > item.end + 1 && mayHaveLinesUnder(text, item)) addLinesBelow(item, limit);
  }
}

function addLine(entry: Entry, line: string, blanks = 0): void {
  entry.notes = entry.notes === undefined ? line : entry.notes + '\n'.repeat(blanks + 1) + line;
}

const mayHaveLinesUnder = (text: string, { end, blockEnd }: ItemSpan): boolean =>
  blockEnd > end || skip(INDENT_BELOW, text, end) > end;

const countLeadColumns = (line: string, words: string): number =>
  countIndentColumns(line.slice(0, line.trimEnd().length - words.length).replace(/[^\t]/g, ' '));

const countQuotes = (lead: string): number => lead.split('>').length - 1;

/** Counts the quotes that an item is in. */
export const countItemQuotes = (text: string, { start }: ItemSpan): number =>
  countQuotes(text.slice(start, skip(LEAD, text, start)));

/** Returns a line without the item's quote marks, or undefined if the line is not nested in the item. */
function readInside(
  text: string,
  holder: Holder,
  line: string,
  runsOn: boolean,
): string | undefined {
  const { quote, column } = (holder.lead ??= measureLead(text, holder.item));
  if (!line.startsWith(quote)) return runsOn ? line.replace(/^[\s>]+/, '') : undefined;
  const inside = line.slice(quote.length).replace(/^\s+/, (gap) => gap.replaceAll('\u00a0', ' '));
  return runsOn || countIndentColumns(inside) >= column + 2 ? inside : undefined;
}

function measureLead(text: string, item: ListItem): NonNullable<Holder['lead']> {
  const { quote, indent } = readQuoteAndIndent(text, item);
  return { quote, column: countIndentColumns(indent) };
}

/** The Kanban plugin may put a card's date on a line of its own. */
function isOnlyCardDate(words: string, cardDates: CardDates): boolean {
  if (words.length > LONGEST_LINE) return false;
  const { title, fields } = readFields(cardDates.toUsual(words));
  return title === '' && fields.some(isCardDate);
}

/** Takes out the escapes that keep typed notes from being read as tasks or blocks. */
export function unescapeLine(line: string): string {
  if (!line.includes('\\')) return line;
  const lead = /^(?:[\s>]|(?:[-*+]|\d{1,9}[.)])\s)*/.exec(line)?.[0] ?? '';
  return lead + unescapeText(line.slice(lead.length));
}
