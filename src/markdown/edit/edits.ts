import { hasCome, isAhead, type Day } from '../../core/day';
import { DEFERRALS, type LineEdit } from '../../core/edit';
import { hasBlock } from '../../core/hours';
import { once } from '../../core/once';
import { findCardDate, readCardDay } from '../fields/facts';
import { withoutTagsThat, withTag } from '../fields/rewording';
import { asPlainBullet } from './additions';
import { findBoardDates } from '../tasks/board';
import { firstLine, findLineBreak } from '../text/cursor';
import { listDeferrals, withDeferral, withoutDeferrals } from '../tasks/deferrals';
import { readBullet, withBlock, type Finishing, type Subject } from './edit-subject';
import { findStyle, type Entry } from '../tasks/entry';
import { escapeComments } from '../text/escape';
import type { FieldName } from '../fields/dialects/dialect';
import { isCardDate, readFields, setField, withValue } from '../fields/fields';
import { inOrder, type Splice } from '../text/splice';
import { editStatus } from './status-edits';
import { followDate, setDate, setTitle } from './keep-time';
import { clearTime, setTime } from './time-edits';
import { withEstimate } from '../fields/set-estimate';
import { withoutCheckbox } from '../styles/checkbox';
import { buildSuccessorFinder } from '../tasks/successors';
import type { Syntax } from '../fields/syntax';

export interface EditContext {
  syntax: Syntax;
  today: Day;
  localTime?: string;
  /** The note's tasks are in Today or the Inbox whatever their deadline, as a daily note's are. */
  isListed?: boolean;
  /** Says whether an entry's daily note is so old that starting the task would not bring it into Today. */
  isOld?: (entry: Entry) => boolean;
  /** A daily note gives its tasks this day. */
  noteDay?: Day | undefined;
  findFinishing?: (entry: Entry) => Finishing | undefined;
}

/** Returns the splices that edit these entries of a note. Every character outside their lines stays. */
export function editEntries(
  note: string,
  entries: Entry[],
  edit: LineEdit,
  { syntax, today, localTime, isListed = false, isOld, noteDay, findFinishing }: EditContext,
): Splice[] {
  const lineBreak = findLineBreak(note);
  const cardDates = findBoardDates(note, syntax);
  const loadFinder = once(() => buildSuccessorFinder(note, syntax.recurrenceOnNextLine));

  const splices = entries.flatMap((entry) => {
    const indent = readBullet(note, entry)
      .replace(/#+ +$/, '')
      .replace(/[^\s>]/g, ' ');
    const isCard = cardDates !== undefined && !entry.isSubItem;
    const writing = { syntax, today, localTime, newLine: lineBreak + indent, isCard };
    const written = note.slice(entry.item.contentStart, entry.item.blockEnd);
    const style = findStyle(entry, syntax);
    // Rewording a capture leaves it a capture.
    const staysPlain = entry.style === undefined && (edit.kind === 'title' || edit.kind === 'tags');
    const block = staysPlain ? entry.block : blockAsTask(entry, syntax);

    const subject: Subject = {
      note,
      entry,
      block,
      style: staysPlain ? { ...style, reword: rewordPlain } : style,
      writing,
      finishing: findFinishing?.(entry),
      findSuccessor: (task, successor) => loadFinder()(task, successor),
      isListed,
      noteDay: entry.day ?? noteDay,
      isOld: isOld?.(entry) ?? false,
      spell: (text) => cardDates?.fromUsual(text, written) ?? text,
    };
    return edit.kind === 'status'
      ? editStatus(subject, edit)
      : withBlock(subject, editBlock(subject, edit));
  });
  return inOrder(splices.filter(({ start, end, text }) => note.slice(start, end) !== text));
}

/** Returns an entry's block, with a checkbox or keyword added if the entry is a plain capture. */
export const blockAsTask = (entry: Entry, syntax: Syntax): string =>
  entry.kind === 'capture'
    ? findStyle(entry, syntax).create(withoutCheckbox(entry.block), syntax)
    : entry.block;

/** Returns the splice that sets a field on an entry's first line. A capture becomes a task by that. */
export function setEntryField(
  note: string,
  entry: Entry,
  name: FieldName,
  value: string,
  syntax: Syntax,
): Splice {
  const { contentStart: start, end } = entry.item;
  const line = blockAsTask({ ...entry, block: note.slice(start, end) }, syntax);
  const text = findStyle(entry, syntax).reword(line, (old) => setField(old, name, value, syntax));
  return { start, end, text };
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
      if (edit.isOn) {
        // Only a task can be set aside, so an icon gives way to an empty box.
        const task = entry.isMarker ? style.setStarted(block, false, syntax) : block;
        return withDeferral(task, edit.kind, style, syntax);
      }
      return listDeferrals(entry, syntax).includes(edit.kind)
        ? withoutDeferrals(block, [edit.kind], style, syntax)
        : entry.block;
    case 'priority':
      return style.setPriority(block, edit.priority, writing);
    case 'date':
      return setDate(subject, block, edit.name, edit.day);
    case 'time': {
      if (!edit.hours) return clearTime(subject, block);
      const dated = edit.day ? setDate(subject, block, 'scheduled', edit.day) : block;
      return setTime(subject, dated, edit.hours);
    }
    case 'estimate':
      return style.reword(block, (text) => withEstimate(text, edit.minutes));
    case 'title': {
      // A new title keeps the global filter, without which the line would no longer be a task.
      const filter =
        entry.title.includes(syntax.globalFilter) && !edit.title.includes(syntax.globalFilter)
          ? `${syntax.globalFilter} `
          : '';
      const title = filter + escapeComments(edit.title);
      return setTitle(subject, entry.style ? title : asPlainBullet(title, syntax));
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

/** Starts a task, and clears whatever would keep it out of Today, since the user is working on it. */
function start(subject: Subject): string {
  const { entry, style, writing, isOld } = subject;
  let block = withoutDeferrals(subject.block, DEFERRALS, style, writing.syntax);
  // Clearing the date would lose a recurring task's series, or a time, so it is brought forward instead.
  const keepsDates = entry.recurrence !== undefined || hasBlock(entry);
  for (const name of ['start', 'scheduled'] as const)
    if (isAhead(entry[name], writing.today))
      block = setDate(subject, block, name, keepsDates ? writing.today : undefined);
  if (isOld && !hasCome(entry.due, writing.today) && !hasCome(entry.scheduled, writing.today))
    block = setDate(subject, block, 'scheduled', writing.today);
  block = style.stopForgottenClock?.(block, writing) ?? block;
  return entry.status === 'in-progress' ? block : style.setStarted(block, true, writing.syntax);
}

/**
 * Postponing to today also ends a task's waiting. A later day leaves it waiting, since that may be
 * the day to follow up.
 */
function postpone(subject: Subject, day: Day): string {
  const { entry, style, writing, isListed } = subject;
  const { syntax, today } = writing;
  let block = withoutDeferrals(
    subject.block,
    day === today ? DEFERRALS : ['someday'],
    style,
    syntax,
  );
  if (isAhead(entry.start, day)) block = setDate(subject, block, 'start', undefined);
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
    if (!hasOtherDate && !isKept) return followDate(subject, block, entry, 'due', day);
  }
  return setDate(subject, block, 'scheduled', day);
}
