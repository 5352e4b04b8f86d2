import type { Day } from '../../core/day';
import type { Deferral } from '../../core/edit';
import { isOpen, type Task } from '../../core/task';
import type { CardDates } from '../dates/card-dates';
import { firstLine, matchAt } from '../text/cursor';
import { findCardDate, readCardDay, readFacts, type Facts } from '../fields/facts';
import type { Distinction } from './namesakes';
import type { ItemSpan, ListItem } from '../outline/outline';
import { copyText, NOWHERE, type Place } from './place';
import { isTopLevel } from './sections';
import { checkbox, hasIconBox, startsWithCheckbox } from '../styles/checkbox';
import { logseq } from '../styles/logseq';
import type { TaskStyle } from '../styles/style';
import { withoutGlobalFilter, type Section, type Syntax } from '../fields/syntax';
import { findReminderDay } from '../fields/time-marks';

/** The first style that can read a list item is that item's style. */
const STYLES = { checkbox, logseq };
const STYLE_NAMES = Object.keys(STYLES) as StyleName[];

type StyleName = keyof typeof STYLES;

/**
 * An entry is a task, a plain capture or an End-of-Day check, as parsed from a note. It is plain
 * data, so that a parse can be stored.
 */
export interface Entry extends Facts {
  /** A `file` is a whole note that is one task. */
  kind: 'task' | 'capture' | 'check' | 'file';
  /** The name is the title without the global filter, which a capture gains on becoming a task. */
  name: string;
  /** If times were taken out of the name, this is the name with them, which the line has wherever it has no day. */
  nameWithTimes: string | undefined;
  /** The scheduled day is only that of a reminder, and the line has no such field. */
  isScheduledByReminder: true | undefined;
  /**
   * The block is the text after the entry's bullet, with any lines that run on from it. A card's
   * dates are in the usual spelling.
   */
  block: string;
  /** The parser gives whole notes. A note that is kept has long ones cut, with the fingerprint of the whole. */
  notes: string | undefined;
  notesRevision: string | undefined;
  place: Place;
  /** The id is worked out on first use, since most entries are never shown. */
  id: string | undefined;
  /** The distinction tells the entry from others of its note that have its title, if there are any. */
  distinction: Distinction | undefined;
  section: Section | undefined;
  /** The parent is the index, in the note's entries, of the nearest entry that this one is nested in. */
  parent: number | undefined;
  /** A sub-item is nested in another list item, which need not be an entry. */
  isSubItem: boolean;
  /** A marker's box is only an icon, such as `[i]`. A date on the line makes it a task like any other. */
  isMarker: boolean;
  item: ItemSpan;
  /** A plain bullet has no style. */
  style: StyleName | undefined;
  /** An entry of a journal has the day of the section that it is in. */
  day: Day | undefined;
  extras: Extras | undefined;
}

/** Only the entries of a task file or a Kanban board have extras. */
export interface Extras {
  tags?: string[];
  minutes?: number;
  project?: string;
  deferral?: Deferral;
  forClaims?: ForClaims;
  isArchived?: boolean;
  /** The entry is a card, or part of one, in a lane for finished cards. */
  isInDoneLane?: true;
  /** The task is a sub-task of the task file that has this key. */
  parentKey?: string;
  /** Other task files name this key when they depend on the task. */
  key?: string;
  /** The task file is one instance of a repeating task. `parent` is the target of its link to that task's note. */
  occurrence?: { parent: string; day: Day };
  /** The entry is a checkbox inside a task file, and so a step of that task and no task of its own. */
  isStep?: true;
}

/** Only claims need these facts of a task file. */
export interface ForClaims {
  /** The task is assigned to these people or agents. */
  assignees: string[];
  /** The task is a sub-task of the first task file that has one of these keys. */
  partOf: string[];
  /** These are the task's dependencies as the user spelt them, in the order of `dependsOn`. */
  awaitedNames: string[];
}

export const isTask = ({ kind }: Pick<Task, 'kind'>): boolean => kind === 'task' || kind === 'file';

/** Says whether an entry is still to be done. An open line whose box is only an icon is not. */
export const isWork = (entry: Entry): boolean => isOpen(entry) && !entry.isMarker;

export const styleForNewTasks = (syntax: Syntax): TaskStyle =>
  syntax.isLogseq ? logseq : checkbox;

/** Finds an entry's task style. A plain bullet gets the style of new tasks, since an edit turns it into a task. */
export const findStyle = ({ style }: Entry, syntax: Syntax): TaskStyle =>
  style ? STYLES[style] : styleForNewTasks(syntax);

export const findParent = (
  { entries }: { entries: Entry[] },
  { parent }: Entry,
): Entry | undefined => (parent === undefined ? undefined : entries[parent]);

/** A Logseq block can be a heading and a task at once: `- ## TODO Plan`. */
const HEADING_TASK = /#{1,6} +(?=[A-Z-]{3,} )/y;

/**
 * Reads a list item as an entry, if it is one. `isFiltered` marks an open checkbox that lacks the
 * global filter, and so is no task.
 */
export function readEntry(
  text: string,
  item: ListItem,
  section: Section | undefined,
  syntax: Syntax,
  cardDates?: CardDates,
): { entry: Entry; isFiltered: boolean } | undefined {
  const mayBeCapture = section === 'captures' && isTopLevel(item);
  if (!mayBeCapture && !syntax.isLogseq && text[item.contentStart] !== '[') return undefined;
  if (item.contentStart === item.end) return undefined;
  const contentStart =
    item.contentStart +
    (item.isHeading ? (matchAt(HEADING_TASK, text, item.contentStart)?.[0].length ?? 0) : 0);
  const written = copyText(text.slice(contentStart, item.blockEnd));
  const block = cardDates?.toUsual(written) ?? written;

  let facts: Facts | undefined;
  let style: StyleName | undefined;
  for (const each of STYLE_NAMES)
    if (!facts && (facts = STYLES[each].read(block, syntax))) style = each;
  const passesFilter =
    style !== 'checkbox' ||
    syntax.globalFilter === '' ||
    firstLine(block).includes(syntax.globalFilter);
  let kind: Entry['kind'] = 'task';
  if (facts && section === 'endOfDay') kind = 'check';
  else if (!facts || !passesFilter) {
    if (facts ? !isOpen(facts) : !mayBeCapture || startsWithCheckbox(block)) return undefined;
    if (mayBeCapture) kind = 'capture';
  }

  facts ??= readFacts(firstLine(block), 'open');
  const name = withoutGlobalFilter(facts.title, syntax);
  if (name === '') return undefined;
  const { line, start, end, blockEnd } = item;
  const entry = makeEntry(facts, kind, name, block, { line, start, end, contentStart, blockEnd });
  entry.isSubItem = item.parent !== undefined;
  entry.style = style;
  const cardDate = cardDates && findCardDate(block, !entry.isSubItem);
  entry.due ??= readCardDay(cardDate);
  if (cardDate && !readCardDay(cardDate))
    entry.flaw &&= entry.flaw.replace('YYYY-MM-DD', () => cardDates.style.format);
  if ((entry.scheduled ?? entry.due) === undefined) {
    entry.scheduled = findReminderDay(block);
    if (entry.scheduled) entry.isScheduledByReminder = true;
  }
  entry.isMarker = hasIconBox(block, syntax) && !hasDate(entry);
  if (entry.isMarker && kind === 'check') entry.kind = 'task';
  return { entry, isFiltered: kind === 'task' && !passesFilter };
}

/** A date that could not be read counts as a date, so that a typing slip does not hide the task. */
export const hasDate = ({ due, scheduled, start, created, flaw }: Facts): boolean =>
  (due ?? scheduled ?? start ?? created ?? flaw) !== undefined;

export function makeEntry(
  facts: Facts,
  kind: Entry['kind'],
  name: string,
  block: string,
  item: ItemSpan,
): Entry {
  // Every field is named, since V8 makes slow objects of a spread or of so many added fields, which
  // doubles the cost of a read. The compiler refuses this while it lacks one.
  return {
    title: facts.title,
    status: facts.status,
    due: facts.due,
    scheduled: facts.scheduled,
    start: facts.start,
    time: facts.time,
    endTime: facts.endTime,
    isTimeDue: facts.isTimeDue,
    isTimeDated: facts.isTimeDated,
    created: facts.created,
    doneOn: facts.doneOn,
    priority: facts.priority,
    recurrence: facts.recurrence,
    sharedId: facts.sharedId,
    dependsOn: facts.dependsOn,
    flaw: facts.flaw,
    kind,
    name,
    nameWithTimes: undefined,
    isScheduledByReminder: undefined,
    block,
    notes: undefined,
    notesRevision: undefined,
    place: NOWHERE,
    id: undefined,
    distinction: undefined,
    section: undefined,
    parent: undefined,
    isSubItem: false,
    isMarker: false,
    item,
    style: undefined,
    day: undefined,
    extras: undefined,
  } satisfies Record<keyof Entry, unknown>;
}
