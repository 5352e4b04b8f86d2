import { isAhead, type Day } from '../core/day';
import { isOpen, type NewStatus, type Priority } from '../core/task';
import { lineBreakOf, lineEnd, nextLineStart } from './cursor';
import { styleForNewTasks, type Entry, type NoteKind } from './note';
import { linesUnder, scanOutline, type ListItem } from './outline';
import { withoutCheckbox } from './styles/checkbox';
import type { TaskStyle, Writing } from './styles/style';

export type Edit = { status: NewStatus } | { postponeTo: Day } | { priority: Priority | undefined };

/** A note's text with one entry edited. Every character outside that entry's lines stays. */
export function editEntry(
  text: string,
  entry: Entry,
  edit: Edit,
  kind: NoteKind,
  today: Day,
): string {
  if ('status' in edit && (edit.status === 'open' ? isOpen(entry) : edit.status === entry.status)) {
    return text;
  }
  const { syntax } = kind;
  const { start, contentStart, blockEnd } = entry.item;
  const indent = text.slice(start, contentStart).replace(/[^\s>]/g, ' ');
  const writing: Writing = { syntax, today, newLine: lineBreakOf(text) + indent };
  const style = entry.style ?? styleForNewTasks(syntax);
  const written = text.slice(contentStart, blockEnd);
  const block = entry.kind === 'capture' ? style.create(withoutCheckbox(written), syntax) : written;
  const withBlock = (edited: string): string =>
    text.slice(0, contentStart) + edited + text.slice(blockEnd);

  if ('priority' in edit) return withBlock(style.setPriority(block, edit.priority, writing));
  if ('postponeTo' in edit)
    return withBlock(postpone(block, entry, edit.postponeTo, style, writing));

  const edited = withBlock(style.setStatus(block, edit.status, writing));
  if (edit.status === 'done') {
    const successor = style.successor?.(block, today, syntax);
    return successor ? addSuccessor(edited, entry, successor, kind) : edited;
  }
  if (edit.status === 'open') {
    const successor = formerSuccessor(block, entry, style, writing);
    return successor ? removeSuccessor(edited, entry, successor, kind) : edited;
  }
  return edited;
}

/** Postponing to today is Do Today: it clears a future start, and keeps an overdue deadline. */
function postpone(
  block: string,
  entry: Entry,
  day: Day,
  style: TaskStyle,
  writing: Writing,
): string {
  const scheduled = style.setDate(block, 'scheduled', day, writing);
  if (day === writing.today) {
    return isAhead(entry.start, day)
      ? style.setDate(scheduled, 'start', undefined, writing)
      : scheduled;
  }
  return entry.due && entry.due < day ? style.setDate(scheduled, 'due', day, writing) : scheduled;
}

function addSuccessor(text: string, entry: Entry, successor: string, kind: NoteKind): string {
  // A cancelled task may have its successor already, from when it was done.
  if (entry.status === 'cancelled' && findSuccessor(text, entry, successor, kind)) return text;
  const { start, contentStart } = entry.item;
  const line = text.slice(start, contentStart) + successor;
  const end = lineEnd(text, start);
  return kind.syntax.recurrenceOnNextLine
    ? text.slice(0, end) + lineBreakOf(text) + line + text.slice(end)
    : text.slice(0, start) + line + lineBreakOf(text) + text.slice(start);
}

/** What finishing this task added. A rule that does not parse added nothing. */
function formerSuccessor(
  block: string,
  entry: Entry,
  style: TaskStyle,
  writing: Writing,
): string | undefined {
  try {
    return style.successor?.(block, entry.doneOn ?? writing.today, writing.syntax);
  } catch {
    return undefined;
  }
}

function removeSuccessor(text: string, entry: Entry, successor: string, kind: NoteKind): string {
  const item = findSuccessor(text, entry, successor, kind);
  if (!item) return text;
  if (item.line > entry.item.line) {
    const before = text.slice(0, item.start);
    return before.slice(0, before.endsWith('\r\n') ? -2 : -1) + text.slice(item.end);
  }
  // Lines that now hang from the instance above are the user's work, which makes it touched.
  if (linesUnder(text, item) !== '') return text;
  return text.slice(0, item.start) + text.slice(nextLineStart(text, item.end));
}

/** Only in the task's own list: the same line under another heading is another chore. */
function findSuccessor(
  text: string,
  entry: Entry,
  successor: string,
  kind: NoteKind,
): ListItem | undefined {
  const { line, parent } = entry.item;
  const { items, headings } = scanOutline(text);
  const top = headings.findLast((heading) => heading.line < line)?.line ?? 0;
  const bottom = headings.find((heading) => heading.line > line)?.line ?? Infinity;
  const matches = items.filter(
    (other) =>
      other.line > top &&
      other.line < bottom &&
      other.line !== line &&
      other.parent?.line === parent?.line &&
      text.slice(other.contentStart, other.end) === successor,
  );
  const usual = line + (kind.syntax.recurrenceOnNextLine ? 1 : -1);
  return matches.find((other) => other.line === usual) ?? matches[0];
}
