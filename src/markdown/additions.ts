import type { Day } from '../core/day';
import type { Priority } from '../core/task';
import { checkText, oneLine } from '../core/text';
import { findBoardDates } from './board';
import { styleForNewTasks } from './entry';
import { escapeBlockStart, escapeComments } from './escape';
import { insertionInSection, insertLines, type AddedSection } from './insertion';
import { splitLines } from './lines';
import { applySplices, type Splice } from './splice';
import type { Syntax } from './syntax';

export interface Addition {
  section: AddedSection;
  text: string;
  due?: Day;
  scheduled?: Day;
  priority?: Priority;
  /** For a task: a project's name or a note's path, in place of today's note. */
  to?: string;
}

/** A note with one list item added, and the line that the item is on. By default the note is a daily one. */
export function addItem(
  note: string,
  addition: Addition,
  syntax: Syntax,
  today: Day,
  insertion = insertionInSection(note, addition.section, syntax),
): { text: string; splice: Splice; line: number } {
  const cardDates = findBoardDates(note, syntax);
  const block = blockFor(addition, syntax, today, cardDates !== undefined);
  const { splice, start } = insertLines(
    note,
    insertion,
    `- ${cardDates?.fromUsual(block) ?? block}`.split('\n'),
  );
  const text = applySplices(note, [splice]);
  return { text, splice, line: splitLines(text.slice(0, start)).length + 1 };
}

/** Text that follows a bare bullet, kept from being read as anything but words. */
export function asPlainBullet(line: string, syntax: Syntax): string {
  const plain = escapeBlockStart(line);
  // Logseq has no escape for its keywords, but takes none that is quoted.
  return styleForNewTasks(syntax).read(plain, syntax) ? plain.replace(/^\S+/, '"$&"') : plain;
}

function blockFor(
  { section, text, due, scheduled, priority }: Addition,
  syntax: Syntax,
  today: Day,
  isCard: boolean,
): string {
  checkText(text);
  const typed = oneLine(text);
  const line = escapeComments(typed.replace(/^- /, ''));
  // An open task that is captured as one is still a capture.
  if (section === 'captures' && /^- \[ \] |^TODO /.test(typed)) return line;
  if (section !== 'tasks') return asPlainBullet(line, syntax);

  const style = styleForNewTasks(syntax);
  const writing = { syntax, today, newLine: '\n  ', isCard };
  // A new task is open whatever it starts with: "[x] marks the spot" is a title.
  let task = style.create(line.replace(/^\[ ?\] /, ''), syntax);
  if (priority) task = style.setPriority(task, priority, writing);
  if (scheduled) task = style.setDate(task, 'scheduled', scheduled, writing);
  return due ? style.setDate(task, 'due', due, writing) : task;
}
