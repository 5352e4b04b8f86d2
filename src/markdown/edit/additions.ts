import type { Day } from '../../core/day';
import type { Hours } from '../../core/hours';
import type { Priority } from '../../core/task';
import { checkText, oneLine } from '../../core/text';
import { findBoardDates } from '../tasks/board';
import { styleForNewTasks } from '../tasks/entry';
import {
  escapeBlockStart,
  escapeCheckbox,
  escapeCommentMarks,
  escapeComments,
} from '../text/escape';
import { insertLines } from './insert-lines';
import { insertionInSection, type AddedSection } from './insertion';
import { nestUnderFirst, typedLines } from '../outline/nested-text';
import type { Repeat } from '../fields/repeat-rule';
import { applySplices, type Splice } from '../text/splice';
import type { Syntax } from '../fields/syntax';

export interface Addition {
  section: AddedSection;
  text: string;
  due?: Day;
  scheduled?: Day;
  hours?: Hours;
  priority?: Priority;
  repeat?: Repeat;
  /** A task can go to a day, a project's name or a note's path, in place of today's note. */
  to?: string;
  /** A task can go under the task with this id, and wait for the tasks with the ids in `after`. */
  parent?: string;
  after?: string[];
  notes?: string;
}

/** Adds one list item to a note, and says which line it is on. By default the note is taken for a daily one. */
export function addItem(
  note: string,
  addition: Addition,
  syntax: Syntax,
  today: Day,
  insertion = insertionInSection(note, addition.section, syntax),
): { text: string; splice: Splice; line: number } {
  checkText(addition.text);
  const cardDates = findBoardDates(note, syntax);
  const block =
    addition.section === 'tasks'
      ? taskBlock(addition, syntax, today, cardDates !== undefined && addition.parent === undefined)
      : bulletBlock(addition, syntax);
  const lines = `- ${cardDates?.fromUsual(block) ?? block}`.split('\n');
  const { splice, line } = insertLines(note, insertion, lines);
  return { text: applySplices(note, [splice]), splice, line };
}

/** Escapes the text that follows a bare bullet, so that it is read as nothing but words. */
export function asPlainBullet(line: string, syntax: Syntax): string {
  const plain = escapeCheckbox(escapeBlockStart(line));
  // Logseq has no escape for its keywords, but does not read a quoted word as one.
  return styleForNewTasks(syntax).read(plain, syntax) ? plain.replace(/^\S+/, '"$&"') : plain;
}

function bulletBlock({ section, text }: Addition, syntax: Syntax): string {
  const lines = typedLines(text);
  const typed = oneLine(lines[0] ?? '');
  const line = (lines.length > 1 ? escapeCommentMarks : escapeComments)(typed.replace(/^- /, ''));
  // A capture that was typed with an open checkbox keeps it, and still counts as a capture.
  const isTask = section === 'captures' && /^- \[ \] |^TODO /.test(typed);
  return [isTask ? line : asPlainBullet(line, syntax), ...nestUnderFirst(lines)].join('\n');
}

function taskBlock(
  { text, due, scheduled, priority, repeat }: Addition,
  syntax: Syntax,
  today: Day,
  isCard: boolean,
): string {
  const line = escapeComments(oneLine(text).replace(/^- /, ''));
  const style = styleForNewTasks(syntax);
  const writing = { syntax, today, newLine: '\n  ', isCard };
  // A new task is open whatever it starts with: "[x] marks the spot" is a title.
  let task = style.create(line.replace(/^\[ ?\] /, ''), syntax);
  if (priority) task = style.setPriority(task, priority, writing);
  if (scheduled) task = style.setDate(task, 'scheduled', scheduled, writing);
  if (due) task = style.setDate(task, 'due', due, writing);
  return repeat ? style.addRepeat(task, repeat, syntax) : task;
}
