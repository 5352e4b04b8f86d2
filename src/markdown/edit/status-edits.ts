// Finishes, cancels and reopens a task, with the next instance that a recurring one gains or loses.

import type { LineEdit } from '../../core/edit';
import { ignoreFailure } from '../../core/failures';
import { isOpen } from '../../core/task';
import { firstLine, nextLineStart, splitFirstLine } from '../text/cursor';
import { readBullet, withBlock, type Subject } from './edit-subject';
import type { Entry } from '../tasks/entry';
import { isScheduledLate } from '../fields/facts';
import { linesUnder, type ListItem } from '../outline/outline';
import type { Splice } from '../text/splice';

export function editStatus(
  subject: Subject,
  edit: Extract<LineEdit, { kind: 'status' }>,
): Splice[] {
  const { entry, block, style, writing } = subject;
  if (edit.status === 'open' && !isOpen(entry))
    return reopen(edit.stops ? { ...subject, finishing: undefined } : subject);
  if (edit.status === 'open')
    return edit.stops && entry.status === 'in-progress'
      ? [withBlock(subject, style.setStarted(block, false, writing.syntax))]
      : [];
  if (edit.status === entry.status) return [];
  if (edit.status === 'done') return finish(subject);
  return [withBlock(subject, style.setStatus(block, edit.status, writing))];
}

function finish(subject: Subject): Splice[] {
  const { note, entry, block, style, writing, findSuccessor, spell } = subject;
  const done = finishBlock(subject);
  const next = style.successor?.(block, writing.today, writing.syntax);
  const successor = next && spell(next);
  // A cancelled task may have its successor already, from when it was done.
  if (!successor || (entry.status === 'cancelled' && findSuccessor(entry, successor)))
    return [withBlock(subject, done)];

  const line = readBullet(note, entry) + successor;
  const lineBreak = /^[\r\n]+/.exec(writing.newLine)?.[0] ?? '\n';
  if (writing.syntax.recurrenceOnNextLine) {
    const splice = withBlock(subject, done);
    const [first, below] = splitFirstLine(splice.text);
    return [{ ...splice, text: first + lineBreak + line + below }];
  }
  const { start } = entry.item;
  return [{ start, end: start, text: line + lineBreak }, withBlock(subject, done)];
}

/**
 * A Logseq repeater is its own next instance. Once its deadline has moved on, a scheduled date that
 * was past the old one is dropped.
 */
function finishBlock({ entry, block, style, writing }: Subject): string {
  const done = style.setStatus(block, 'done', writing);
  return isScheduledLate(entry) && style.read(done, writing.syntax)?.due !== entry.due
    ? style.setDate(done, 'scheduled', undefined, writing)
    : done;
}

function reopen(subject: Subject): Splice[] {
  const { note, entry, findSuccessor } = subject;
  const successor = formerSuccessor(subject);
  const item = successor === undefined ? undefined : findSuccessor(entry, successor);
  return [withBlock(subject, reopenedBlock(subject)), ...(item ? removal(note, item, entry) : [])];
}

/**
 * A line that is unedited since it was finished is restored exactly. In any other, only the
 * checkbox is restored.
 */
function reopenedBlock({ block, style, writing, finishing }: Subject): string {
  if (finishing?.became === firstLine(block))
    return finishing.was + block.slice(finishing.became.length);
  const opened = style.setStatus(block, 'open', writing);
  const marker =
    finishing && style.read(finishing.was, writing.syntax) && MARKER.exec(finishing.was);
  return marker ? opened.replace(MARKER, () => marker[0]) : opened;
}

/** This matches a checkbox, or Logseq's keyword. */
const MARKER = /^\[[^\]]*\]|^\S+/;

/** Returns the next instance that finishing this task added. A rule that does not parse added none. */
function formerSuccessor(subject: Subject): string | undefined {
  const { entry, block, style, writing, finishing, spell } = subject;
  const doneOn = entry.doneOn ?? finishing?.day ?? writing.today;
  return ignoreFailure(() => {
    const successor = style.successor?.(block, doneOn, writing.syntax);
    return successor && spell(successor);
  });
}

function removal(note: string, item: ListItem, entry: Entry): Splice[] {
  const { line, start, end } = item;
  if (line > entry.item.line)
    return [{ start: start - (note.startsWith('\r\n', start - 2) ? 2 : 1), end, text: '' }];
  // A next instance under which the user has nested lines counts as edited, and is kept.
  const isTouched = linesUnder(note, item) !== '';
  return isTouched ? [] : [{ start, end: nextLineStart(note, end), text: '' }];
}
