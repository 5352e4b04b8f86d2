// This file sorts a note's tasks into lists, by the heading, label or bullet that each is under.
import { isOpen } from '../../core/task';
import type { Entry } from '../tasks/entry';
import { skip } from '../text/cursor';
import { findFrontMatter } from '../text/front-matter';
import { parseNote } from './note';
import { scanOutline, type ListItem, type Outline } from '../outline/outline';
import { readLabel } from '../tasks/place';
import { bareName } from '../tasks/sections';
import type { Syntax } from '../fields/syntax';

/**
 * A label names a list. It is a heading, a line that serves as one, a callout's title, or a bullet
 * that is no task.
 */
export interface Label {
  text: string;
  start: number;
  end: number;
  level: number;
  isCallout?: boolean;
  bullet?: ListItem | undefined;
}

export interface TaskList {
  /** The tasks that come before any label are in a list with none. */
  label: Label | undefined;
  /**
   * The key identifies the same list in other notes. It is empty for a list with no label, or under
   * the day's title.
   */
  key: string;
  /** This list is a part of the outer one. The note's title does not count as one. */
  outer: TaskList | undefined;
  /** The list ends at the offset where the next label starts. */
  end: number;
  /** These are the list's own tasks, without their sub-tasks. */
  tasks: Entry[];
  subtasks: Entry[];
  /** The list has an empty checkbox, such as a template leaves for a task. */
  hasBlank: boolean;
  /** This is the last of the list's tasks and empty checkboxes. */
  last: ListItem | undefined;
}

const BELOW_HEADINGS = 7;
/** This matches a line that is all bold, a callout's title, or a short line that ends in a colon. */
const LABEL =
  /^(?:(\*\*|__)(?<bold>[^*_\r\n]{1,80})\1:?|> ?\[!(?<type>[\w-]{1,30})\][-+]?(?<title>[^\r\n]{0,200})|(?![-*+] |\d+[.)] )(?<lead>[^\s#>|][^\r\n]{0,59})[:：])[ \t]*$/gm;
const BLANK_TASK = /^(?:\[ ?\]|TODO|LATER)\s*$/;
const DATED = /\d{4}|\d\d?[-/.]\d\d/;

/** Returns the lists in the note's order, with an empty list for each label that has no tasks. */
export function findTaskLists(
  note: string,
  syntax: Syntax,
  { outline = scanOutline(note), isDaily = true } = {},
): TaskList[] {
  const { entries, filtered = [] } = parseNote(note, { syntax, isDaily }, outline);
  const byLine = new Map(
    [...entries, ...filtered]
      .filter(({ isMarker }) => !isMarker)
      .map((entry) => [entry.item.line, entry]),
  );
  const lists = listsUnder(findLabels(note, outline), note.length);
  const [top] = lists;
  const underBullets = new Map<ListItem, TaskList>();
  const underTasks = new Map<ListItem, TaskList>();
  let current = 0;
  for (const item of outline.items) {
    while ((lists[current]?.end ?? Infinity) <= item.start) current++;
    const entry = byLine.get(item.line);
    const family = item.parent && underTasks.get(item.parent);
    if (family) {
      underTasks.set(item, family);
      if (entry) family.subtasks.push(entry);
      continue;
    }
    const lead = note.slice(item.start, item.contentStart);
    let list = item.parent ? underBullets.get(item.parent) : lists[current];
    if (list?.label?.isCallout && !lead.includes('>')) list = list.outer ?? top;
    // In Logseq, a block at the margin is no heading's child.
    if (syntax.isLogseq && /^\S/.test(lead)) list = top;
    if (!list) continue;
    const isBlank = BLANK_TASK.test(note.slice(item.contentStart, item.end));
    if (entry ?? isBlank) {
      if (entry && !isPlanned(entry)) continue;
      if (entry) list.tasks.push(entry);
      else list.hasBlank = true;
      list.last = item;
      underTasks.set(item, list);
    } else {
      const text = readLabel(note, item).replace(/^#+ /, '');
      const label = { text, start: item.start, end: item.end, level: Infinity, bullet: item };
      underBullets.set(item, emptyList(label, list === top ? undefined : list, list.end));
    }
  }
  return [...lists, ...underBullets.values()].sort(
    (a, b) => (a.label?.start ?? -1) - (b.label?.start ?? -1),
  );
}

/** What is ticked in a Work Log is a record, and shows nothing of where tasks are planned. */
const isPlanned = (entry: Entry): boolean =>
  entry.kind === 'task' &&
  (entry.section === 'workLog' ? isOpen(entry) : (entry.section ?? 'tasks') === 'tasks');

/** Returns a list and those that it is a part of, from the inside out. */
export const outwardFrom = (list: TaskList | undefined): TaskList[] =>
  list ? [list, ...outwardFrom(list.outer)] : [];

function findLabels(note: string, { headings, items, codeBlocks }: Outline): Label[] {
  const bodyStart = findFrontMatter(note)?.end ?? 0;
  const itemStarts = new Set(items.map(({ start }) => start));
  const startsList = (at: number): boolean => itemStarts.has(skip(/\s*[\r\n]/y, note, at));
  const code = new Set(codeBlocks.flatMap(({ rows }) => rows.map(({ text }) => text)));
  const lines = [...note.matchAll(LABEL)].flatMap(({ 0: line, index: start, groups = {} }) => {
    const { bold, type, title = '', lead } = groups;
    const end = start + line.length;
    if (start < bodyStart || code.has(line) || (lead && !startsList(end))) return [];
    const text = bold ?? lead ?? (title.trim() || (type ?? ''));
    const isCallout = type !== undefined;
    return { text, start, end, level: BELOW_HEADINGS + Number(isCallout), isCallout };
  });
  return [...headings.filter(({ bullet }) => !bullet), ...lines].sort((a, b) => a.start - b.start);
}

/** Makes a list for each label, after one for the tasks that come before any label. */
function listsUnder(labels: Label[], length: number): TaskList[] {
  const title = findTitle(labels);
  const keys = new Set<string>();
  const open: TaskList[] = [];
  const lists = labels.map((label, index) => {
    while ((open.at(-1)?.label?.level ?? 0) >= label.level) open.pop();
    const list = emptyList(label, open.at(-1), labels[index + 1]?.start ?? length);
    // "Work" under tomorrow's plan is another list than the "Work" above it.
    if (list.key !== '' && keys.has(list.key)) list.key = `${list.outer?.key ?? ''}/${list.key}`;
    keys.add(list.key);
    if (list.key !== '' && label !== title) open.push(list);
    return list;
  });
  return [emptyList(undefined, undefined, labels[0]?.start ?? length), ...lists];
}

/** Finds the heading that the whole note is under, if there is one. */
export function findTitle<Each extends { level: number }>(headings: Each[]): Each | undefined {
  const [first, ...others] = headings;
  return first?.level === 1 && others.every(({ level }) => level > 1) ? first : undefined;
}

function emptyList(label: Label | undefined, outer: TaskList | undefined, end: number): TaskList {
  const name = label?.text.replace(/<[^<>]*>/g, '') ?? '';
  const key = DATED.test(name) && !label?.bullet ? '' : bareName(name);
  return { label, key, outer, end, tasks: [], subtasks: [], hasBlank: false, last: undefined };
}
