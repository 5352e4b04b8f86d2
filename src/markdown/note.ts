import { isOpen } from '../core/task';
import { anchorOf, readFacts, type Facts } from './facts';
import { scanOutline, type Heading, type ListItem, type Outline } from './outline';
import { findStretches, isTopLevel } from './sections';
import { checkbox, hasCheckbox } from './styles/checkbox';
import { logseq } from './styles/logseq';
import type { TaskStyle } from './styles/style';
import type { Section, Syntax } from './syntax';

const STYLES = [checkbox, logseq];
const MOST_FLAWS = 10;

/** A task, a plain capture or an End-of-Day check, as one note has it. */
export interface Entry extends Facts {
  kind: 'task' | 'capture' | 'check';
  /** The title without the global filter, which a capture gains on becoming a task. */
  name: string;
  /** Its place among the entries that it cannot otherwise be told from. */
  ordinal: number;
  section: Section | undefined;
  parent: Entry | undefined;
  item: ListItem;
  /** Undefined for a plain bullet. */
  style: TaskStyle | undefined;
}

export interface ParsedNote {
  entries: Entry[];
  flaws: { line: number; message: string }[];
}

/** Sections, and so captures and checks, exist only in daily notes. */
export interface NoteKind {
  syntax: Syntax;
  isDaily: boolean;
}

/** Captures and Logseq's tasks are bullets with no checkbox. */
export const hasOnlyCheckboxes = ({ isDaily, syntax }: NoteKind): boolean =>
  !isDaily && !syntax.isLogseq;

export function parseNote(text: string, kind: NoteKind, outline = scanOutline(text)): ParsedNote {
  const sectionAt = kind.isDaily ? sectionFinder(outline.headings, text, kind.syntax) : undefined;
  const entries: Entry[] = [];
  const nearest = new Map<ListItem, Entry | undefined>();
  const { items } = outline;
  let index = 0;
  for (const item of items) {
    const parent = item.parent && nearest.get(item.parent);
    const entry = readEntry(text, item, sectionAt?.(item.start), kind.syntax);
    if (entry) {
      entry.parent = parent;
      entries.push(entry);
    }
    // Only an item with sub-items is ever looked up, and its first one comes straight after it.
    if (items[++index]?.parent === item) nearest.set(item, entry ?? parent);
  }
  numberNamesakes(entries, kind.syntax);
  return { entries, flaws: flawsOf(text, entries, outline) };
}

/** What identifies an entry within its note. It survives a tick, and edits to other lines. */
export const keyOf = (entry: Entry): string => `${likenessOf(entry)}\n${entry.ordinal}`;

const likenessOf = (entry: Entry): string =>
  entry.recurrence === undefined ? entry.name : `${entry.name}\n${anchorOf(entry) ?? ''}\n`;

export const styleForNewTasks = (syntax: Syntax): TaskStyle =>
  syntax.isLogseq ? logseq : checkbox;

function readEntry(
  text: string,
  item: ListItem,
  section: Section | undefined,
  syntax: Syntax,
): Entry | undefined {
  const mayBeCapture = section === 'captures' && isTopLevel(item);
  if (!mayBeCapture && !syntax.isLogseq && text[item.contentStart] !== '[') return undefined;
  if (item.contentStart === item.end) return undefined;
  const block = detach(text.slice(item.contentStart, item.blockEnd));

  let facts: Facts | undefined;
  let style: TaskStyle | undefined;
  for (const each of STYLES) if (!facts && (facts = each.read(block, syntax))) style = each;
  const line = block.slice(0, item.end - item.contentStart);
  const passesFilter = style !== checkbox || line.includes(syntax.globalFilter);
  let kind: Entry['kind'];
  if (facts && section === 'endOfDay') kind = 'check';
  else if (facts && passesFilter) kind = 'task';
  else if (mayBeCapture && (facts ? isOpen(facts) : !hasCheckbox(block))) kind = 'capture';
  else return undefined;

  facts ??= readFacts(line, 'open');
  const name = nameOf(facts.title, syntax);
  if (name === '') return undefined;
  const { title, status, due, scheduled, start, created, doneOn, priority } = facts;
  const { recurrence, sharedId, dependsOn, flaw } = facts;
  // Spreading `facts` would give each entry a shape of its own in V8, and treble the cost of a read.
  return {
    title,
    status,
    due,
    scheduled,
    start,
    created,
    doneOn,
    priority,
    recurrence,
    sharedId,
    dependsOn,
    flaw,
    kind,
    name,
    ordinal: 0,
    section,
    parent: undefined,
    item,
    style,
  };
}

/** A substring keeps its whole note alive in V8. This copy lets the note's text be collected. */
const detach = (text: string): string => ` ${text}`.slice(1);

const nameOf = (title: string, { globalFilter }: Syntax): string =>
  globalFilter ? title.replace(globalFilter, '').replace('  ', ' ').trim() : title;

function numberNamesakes(entries: Entry[], { recurrenceOnNextLine }: Syntax): void {
  const seen = new Map<string, number>();
  const number = (entry: Entry): void => {
    const likeness = likenessOf(entry);
    entry.ordinal = seen.get(likeness) ?? 0;
    seen.set(likeness, entry.ordinal + 1);
  };
  // A capture arrives above its namesakes, and so may a next instance that has the same date, or
  // none. Counting from the other side keeps the newcomer from taking over an id.
  const countsUpward = ({ recurrence, section }: Entry): boolean =>
    recurrence === undefined ? section === 'captures' : !recurrenceOnNextLine;
  for (const entry of entries) if (!countsUpward(entry)) number(entry);
  for (const entry of entries.filter(countsUpward).reverse()) number(entry);
}

/** The returned function must be asked about offsets in rising order. */
function sectionFinder(
  headings: Heading[],
  text: string,
  syntax: Syntax,
): (offset: number) => Section | undefined {
  const stretches = findStretches(headings, text, syntax);
  let index = 0;
  return (offset) => {
    while ((stretches[index]?.end ?? Infinity) <= offset) index++;
    const stretch = stretches[index];
    return stretch && stretch.start <= offset ? stretch.section : undefined;
  };
}

function flawsOf(text: string, entries: Entry[], { unclosed }: Outline): ParsedNote['flaws'] {
  const flaws: ParsedNote['flaws'] = [];
  for (const { flaw, item } of entries) if (flaw) flaws.push({ line: item.line, message: flaw });
  const [firstUnlisted, ...others] = flaws.splice(MOST_FLAWS);
  if (firstUnlisted) {
    const message = `From here on, ${others.length + 1} more lines have fields that were not read.`;
    flaws.push({ line: firstUnlisted.line, message });
  }
  if (unclosed && /[-*+.)] \[ \] /.test(text.slice(unclosed.end))) {
    const message = `This ${unclosed.opener.slice(0, 4)} is never closed, so the tasks below it were not read.`;
    flaws.push({ line: unclosed.line, message });
  }
  return flaws;
}
