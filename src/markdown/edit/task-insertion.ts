// This file chooses where a new task goes in a note.
import { isBoard, withoutBoardFooter } from '../tasks/board';
import { lineEnd } from '../text/cursor';
import {
  contentEnd,
  insertionAfter,
  insertionAtEnd,
  insertionForNewSection,
  readLead,
  type Insertion,
} from './insertion-points';
import { scanOutline, type ItemSpan, type Outline } from '../outline/outline';
import { subtreeEnd } from '../outline/subtree';
import type { Syntax } from '../fields/syntax';
import {
  gatherEvidence,
  NO_HABITS,
  type Evidence,
  type PastNote,
  type TaskHabits,
} from './task-habits';
import { findTaskLists, findTitle, type TaskList } from '../notes/task-lists';
import { chooseLastList, chooseTaskPlace, buildTasksSectionTest } from './task-place';

/** A fallback places a task in a note that has no list for it, when the recent notes suggest no heading either. */
type Fallback = (note: string, outline: Outline) => Insertion;

/** Places a task among the current tasks of a day's note, or of a note that stands in for one. */
export function insertionForTask(
  text: string,
  syntax: Syntax,
  habits: TaskHabits,
  fallback: Fallback = (note, outline) => insertionWithoutList(note, outline, syntax, habits),
): Insertion {
  const note = withoutBoardFooter(text);
  const outline = scanOutline(note);
  if (isBoard(note)) return insertionInFirstLane(note, outline, syntax);
  const lists = findTaskLists(note, syntax, { outline });
  const evidence = gatherEvidence(lists, habits, syntax);
  const place = chooseTaskPlace(lists, evidence, syntax);
  const marker = findUsualBullet(note, lists, evidence);
  if (place && 'list' in place) return { marker, ...insertionInList(note, outline, place.list) };
  const { list, text: model } = place?.model ?? {};
  if (!list?.label || !list.key || !model) return { marker, ...fallback(note, outline) };

  const end = insertionAtEnd(note);
  const heading = model.slice(list.label.start, list.label.end).trim().replace(/\r\n?/g, '\n');
  const indent = list.label.isCallout ? '> ' : list.label.bullet ? '\t' : '';
  return { at: end.at, lead: `${end.lead}${heading}\n`, indent, marker };
}

/** Places a task in a note that is not a daily note: in its Tasks section, or else after its last tasks. */
export function insertionAfterTasks(text: string, syntax: Syntax): Insertion {
  const note = withoutBoardFooter(text);
  const outline = scanOutline(note);
  if (isBoard(note)) return insertionInFirstLane(note, outline, syntax);
  const lists = findTaskLists(note, syntax, { outline, isDaily: false });
  const evidence = gatherEvidence(lists, NO_HABITS, syntax);
  const place = chooseTaskPlace(lists.filter(buildTasksSectionTest(syntax)), evidence, syntax);
  const list = place && 'list' in place ? place.list : chooseLastList(lists, evidence, syntax);
  const marker = findUsualBullet(note, lists, evidence);
  return {
    marker,
    ...(list ? insertionInList(note, outline, list) : insertionInPage(note, outline, syntax)),
  };
}

/** Places a task in the one list of a vault that has no daily notes. */
export const insertionInTodoNote = (text: string, syntax: Syntax): Insertion =>
  insertionForTask(text, syntax, NO_HABITS, (note, outline) =>
    insertionInPage(note, outline, syntax),
  );

/** A note with sections gets a Tasks section, since a task at its end would land in the last of the others. */
const insertionInPage = (note: string, { headings }: Outline, syntax: Syntax): Insertion =>
  headings.some(({ level }) => level > 1)
    ? insertionForNewSection(note, syntax.sections.tasks[0])
    : insertionAtEnd(note);

/**
 * A vault's first daily note starts the Tasks section. A later note gets no such heading, since the
 * notes before it have none.
 */
function insertionWithoutList(
  note: string,
  outline: Outline,
  syntax: Syntax,
  { recent }: TaskHabits,
): Insertion {
  const [name] = syntax.sections.tasks;
  if (syntax.isTasksSectionChosen) return insertionForNewSection(note, name);
  if (syntax.isLogseq) {
    const end = insertionAtEnd(note);
    return { ...end, lead: end.lead && '\n' };
  }
  if (recent.length === 0) return insertionForNewSection(note, name);
  // The task goes above the note's sections, since at the end it would land in the last of them.
  const title = findTitle(outline.headings);
  // A note's only heading is taken for its title, unless the recent notes have that heading below
  // another.
  const isSection = ({ text }: PastNote): boolean =>
    scanOutline(text).headings.some((heading, index) => index > 0 && heading.text === title?.text);
  const section =
    title && recent.some(isSection) ? title : outline.headings.find((heading) => heading !== title);
  if (!section) return insertionAtEnd(note);
  const intro = note.slice(0, section.start).trimEnd();
  return intro
    ? { at: lineEnd(note, intro.length), lead: '\n\n', indent: '' }
    : { at: 0, lead: '', indent: '' };
}

function insertionInList(note: string, outline: Outline, list: TaskList): Insertion {
  const { label, end } = list;
  const { bullet, end: start = 0 } = label ?? {};
  const last =
    list.last ??
    outline.items.findLast(
      (item) =>
        item.parent === bullet &&
        item.start > start &&
        item.start < end &&
        !isQuoted(note, item) === !label?.isCallout,
    );
  // Numbered lines that are not tasks are a sequence of their own, which a task does not continue.
  if (last && (last === list.last || bullet || label?.isCallout || isBulleted(note, last))) {
    const after = insertionAfter(note, outline, last);
    // A label with no blank line above it is parsed as a part of the item before, and the task must
    // still go above the label.
    const isLabelInside = last.start < end && end < after.at;
    return isLabelInside ? { ...after, at: contentEnd(note, { start: last.end, end }) } : after;
  }
  if (bullet) {
    const { indent, marker } = readLead(note, bullet);
    return { at: subtreeEnd(note, outline, bullet), lead: '\n', indent: `${indent}\t`, marker };
  }
  if (label?.isCallout) return { at: start, lead: '\n', indent: '> ' };
  return { at: contentEnd(note, { start, end }), lead: '\n', indent: '' };
}

const isBulleted = (note: string, item: ItemSpan): boolean =>
  readLead(note, item).marker.length === 1;

const isQuoted = (note: string, item: ItemSpan): boolean =>
  readLead(note, item).indent.includes('>');

/** Finds the bullet for a list's first task: that of the note's other tasks, or else of the recent notes'. */
function findUsualBullet(note: string, lists: TaskList[], { usage }: Evidence): string | undefined {
  const examples = [
    ...lists.map((list) => ({ list, text: note })),
    ...[...usage.values()].map(({ latest }) => latest),
  ];
  return examples
    .flatMap(({ list, text }) => (list.last ? readLead(text, list.last).marker : []))
    .find((marker) => marker.length === 1);
}

/** A card goes last in a board's first lane, whatever the lanes are called. */
function insertionInFirstLane(lanes: string, outline: Outline, syntax: Syntax): Insertion {
  const [lane, next] = outline.headings.filter(({ start }) => !/^[ \t]/.test(lanes.charAt(start)));
  if (!lane) return insertionForNewSection(lanes, syntax.sections.tasks[0]);
  const stretch = { start: lane.end, end: next?.start ?? lanes.length };
  const last = outline.items.findLast(
    ({ start, parent }) => !parent && start > stretch.start && start < stretch.end,
  );
  return last
    ? insertionAfter(lanes, outline, last)
    : { at: contentEnd(lanes, stretch), lead: '\n\n', indent: '' };
}
