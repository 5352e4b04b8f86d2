import { isAhead, type Day } from '../core/day';
import { DEFERRALS, type LineEdit } from '../core/edit';
import { isOpen } from '../core/task';
import { asPlainBullet } from './additions';
import { findBoardDates } from './board';
import { findCardDate, readCardDay } from './cards';
import { firstLine, lineBreakOf, nextLineStart } from './cursor';
import { deferralsOf, withDeferral, withoutDeferrals } from './deferrals';
import { styleOf, type Entry } from './entry';
import { escapeComments } from './escape';
import { isScheduledLate } from './facts';
import { isCardDate, readFields, withValue } from './fields';
import { linesUnder, type ListItem } from './outline';
import { inOrder, type Splice } from './splice';
import { withoutCheckbox } from './styles/checkbox';
import type { TaskStyle, Writing } from './styles/style';
import { successorFinder, type FindSuccessor } from './successors';
import type { Syntax } from './syntax';
import { withoutTagsThat, withTag, withTitle } from './wording';

/** When Freshlist finished a task, and its first line before and after. */
export interface Finishing {
  day: Day;
  was: string;
  became: string;
}

export interface EditContext {
  syntax: Syntax;
  today: Day;
  localTime?: string;
  /** The note's tasks are in Today or the Inbox whatever their deadline, as a daily note's are. */
  isListed?: boolean;
  finishingOf?: (entry: Entry) => Finishing | undefined;
}

/** One entry, with all that it takes to edit it. */
interface Subject {
  note: string;
  entry: Entry;
  /** The entry's block. A capture's has been made a task's, unless it is only reworded. */
  block: string;
  style: TaskStyle;
  writing: Writing;
  finishing: Finishing | undefined;
  findSuccessor: FindSuccessor;
  isListed: boolean;
  /** Gives a block's dates the spelling that this note has for them. */
  spell: (block: string) => string;
}

/** The splices that edit these entries of a note. Every character outside their lines stays. */
export function editEntries(
  note: string,
  entries: Entry[],
  edit: LineEdit,
  { syntax, today, localTime, isListed = false, finishingOf }: EditContext,
): Splice[] {
  const lineBreak = lineBreakOf(note);
  const cardDates = findBoardDates(note, syntax);
  let finder: FindSuccessor | undefined;
  const findSuccessor: FindSuccessor = (entry, successor) =>
    (finder ??= successorFinder(note, syntax.recurrenceOnNextLine))(entry, successor);

  const splices = entries.flatMap((entry) => {
    const indent = bulletOf(note, entry)
      .replace(/#+ +$/, '')
      .replace(/[^\s>]/g, ' ');
    const isCard = cardDates !== undefined && !entry.isSubItem;
    const writing = { syntax, today, localTime, newLine: lineBreak + indent, isCard };
    const written = note.slice(entry.item.contentStart, entry.item.blockEnd);
    const style = styleOf(entry, syntax);
    // Rewording a capture leaves it a capture.
    const staysPlain = entry.style === undefined && (edit.kind === 'title' || edit.kind === 'tags');
    const block = staysPlain ? entry.block : blockAsTask(entry, syntax);
    const finishing = finishingOf?.(entry);
    return editEntry(
      {
        note,
        entry,
        block,
        style: staysPlain ? { ...style, reword: rewordPlain } : style,
        writing,
        finishing,
        findSuccessor,
        isListed,
        spell: (text) => cardDates?.fromUsual(text, written) ?? text,
      },
      edit,
    );
  });
  return inOrder(splices.filter(({ start, end, text }) => note.slice(start, end) !== text));
}

/** A capture's block made a task's, or a task's as it is. */
export const blockAsTask = (entry: Entry, syntax: Syntax): string =>
  entry.kind === 'capture'
    ? styleOf(entry, syntax).create(withoutCheckbox(entry.block), syntax)
    : entry.block;

function editEntry(subject: Subject, edit: LineEdit): Splice[] {
  const { entry, block, style, writing } = subject;
  if (edit.kind !== 'status') return [withBlock(subject, editBlock(subject, edit))];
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

function editBlock(subject: Subject, edit: Exclude<LineEdit, { kind: 'status' }>): string {
  const { entry, block, style, writing } = subject;
  const { syntax } = writing;
  switch (edit.kind) {
    case 'start':
      return start(subject);
    case 'postpone':
      return postpone(subject, edit.day);
    case 'waiting':
    case 'someday':
      if (edit.isOn) return withDeferral(block, edit.kind, style, syntax);
      return deferralsOf(entry, syntax).includes(edit.kind)
        ? withoutDeferrals(block, [edit.kind], style, syntax)
        : entry.block;
    case 'priority':
      return style.setPriority(block, edit.priority, writing);
    case 'date':
      return style.setDate(block, edit.name, edit.day, writing);
    case 'title': {
      // Without the global filter it would no longer be a task.
      const filter =
        entry.title.includes(syntax.globalFilter) && !edit.title.includes(syntax.globalFilter)
          ? `${syntax.globalFilter} `
          : '';
      const title = filter + escapeComments(edit.title);
      return style.reword(block, (text) =>
        withTitle(text, entry.style ? title : asPlainBullet(title, syntax)),
      );
    }
    case 'tags': {
      const isUnwanted = (tag: string): boolean =>
        edit.remove.some((each) => each.toLowerCase() === tag.toLowerCase());
      return style.reword(block, (text) =>
        edit.add.reduce(withTag, withoutTagsThat(text, isUnwanted)),
      );
    }
  }
}

const rewordPlain = (block: string, change: (text: string) => string): string =>
  change(firstLine(block)) + block.slice(firstLine(block).length);

/** Whatever would keep it out of Today is cleared, since the user is working on it. */
function start({ entry, block, style, writing }: Subject): string {
  block = withoutDeferrals(block, DEFERRALS, style, writing.syntax);
  // Clearing a recurring task's date would lose the series, so it is brought forward instead.
  for (const name of ['start', 'scheduled'] as const)
    if (isAhead(entry[name], writing.today))
      block = style.setDate(block, name, entry.recurrence ? writing.today : undefined, writing);
  return entry.status === 'in-progress' ? block : style.setStarted(block, true, writing.syntax);
}

/** Postponing to today is Do Today, which ends waiting too. A later day may be one to follow up on. */
function postpone({ entry, block, style, writing, isListed }: Subject, day: Day): string {
  const { syntax, today } = writing;
  block = withoutDeferrals(block, day === today ? DEFERRALS : ['someday'], style, syntax);
  if (isAhead(entry.start, day)) block = style.setDate(block, 'start', undefined, writing);
  const cardDate = findCardDate(block, writing.isCard);
  if (cardDate && readCardDay(cardDate)) {
    block = withValue(block, cardDate, day);
    const hasOtherDate =
      entry.scheduled !== undefined ||
      readFields(firstLine(block)).fields.some(
        (field) => field.name === 'due' && !isCardDate(field),
      );
    // A card needs a scheduled date only if something besides its own date would keep it in Today.
    const isKept = day > today && (isListed || entry.status === 'in-progress');
    if (!hasOtherDate && !isKept) return block;
  }
  return style.setDate(block, 'scheduled', day, writing);
}

function finish(subject: Subject): Splice[] {
  const { note, entry, block, style, writing, findSuccessor, spell } = subject;
  const done = finishBlock(subject);
  const next = style.successor?.(block, writing.today, writing.syntax);
  const successor = next && spell(next);
  // A cancelled task may have its successor already, from when it was done.
  if (!successor || (entry.status === 'cancelled' && findSuccessor(entry, successor)))
    return [withBlock(subject, done)];

  const line = bulletOf(note, entry) + successor;
  const lineBreak = /^[\r\n]+/.exec(writing.newLine)?.[0] ?? '\n';
  if (writing.syntax.recurrenceOnNextLine) {
    const splice = withBlock(subject, done);
    const first = firstLine(splice.text);
    return [{ ...splice, text: first + lineBreak + line + splice.text.slice(first.length) }];
  }
  const { start } = entry.item;
  return [{ start, end: start, text: line + lineBreak }, withBlock(subject, done)];
}

/** A block that repeats in place is its own next instance, and has a later deadline once it is finished. */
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

/** An unedited line is restored exactly. In one that was edited since, only the checkbox is restored. */
function reopenedBlock({ block, style, writing, finishing }: Subject): string {
  if (finishing?.became === firstLine(block))
    return finishing.was + block.slice(finishing.became.length);
  const opened = style.setStatus(block, 'open', writing);
  const marker =
    finishing && style.read(finishing.was, writing.syntax) && MARKER.exec(finishing.was);
  return marker ? opened.replace(MARKER, () => marker[0]) : opened;
}

/** A checkbox, or Logseq's keyword. */
const MARKER = /^\[[^\]]*\]|^\S+/;

/** What finishing this task added. A rule that does not parse added nothing. */
function formerSuccessor(subject: Subject): string | undefined {
  const { entry, block, style, writing, finishing, spell } = subject;
  const doneOn = entry.doneOn ?? finishing?.day ?? writing.today;
  try {
    const successor = style.successor?.(block, doneOn, writing.syntax);
    return successor && spell(successor);
  } catch {
    return undefined;
  }
}

function removal(note: string, item: ListItem, entry: Entry): Splice[] {
  const { line, start, end } = item;
  if (line > entry.item.line)
    return [{ start: start - (note.startsWith('\r\n', start - 2) ? 2 : 1), end, text: '' }];
  // If the user has nested lines under the next instance, it counts as edited and is kept.
  const isTouched = linesUnder(note, item) !== '';
  return isTouched ? [] : [{ start, end: nextLineStart(note, end), text: '' }];
}

const bulletOf = (note: string, { item }: Entry): string =>
  note.slice(item.start, item.contentStart);

const withBlock = ({ entry: { item }, spell }: Subject, block: string): Splice => ({
  start: item.contentStart,
  end: item.blockEnd,
  text: spell(block),
});
