// Where a new line goes in a note.

import type { Day } from '../core/day';
import { Refusal } from '../core/refusal';
import { isBoard, withoutBoardFooter } from './board-footer';
import { lineEnd, nextLineStart } from './cursor';
import { daySectionsOf } from './journal';
import { parseNote } from './note';
import { isRule, scanOutline, type Heading, type ItemSpan, type Outline } from './outline';
import { bareName, findStretches, headingReader, isTopLevel, type Stretch } from './sections';
import { subtreeEnd } from './subtree';
import type { Section, Syntax } from './syntax';
import {
  isTasksHeading,
  mainList,
  NO_HABITS,
  outlineWithLabels,
  SET_ASIDE,
  taskListsOf,
  type TaskHabits,
} from './task-place';

/** Insert `lead`, then the indented item, at `at`: always the end of an existing line. */
export interface Insertion {
  at: number;
  lead: string;
  indent: string;
}

/** A task goes where the note keeps its tasks, a capture first under Captures, a log last under Work Log. */
export function insertionInSection(
  text: string,
  section: AddedSection,
  syntax: Syntax,
  habits = NO_HABITS,
): Insertion {
  const note = withoutBoardFooter(text);
  if (section === 'tasks' && isBoard(note)) return insertionInFirstLane(note, syntax);
  const outline = scanOutline(note);
  const { headings, items } = outline;
  // Of `## Captures` and a `### Captures` inside some meeting's notes, the day's own is the higher.
  const [whole] = findStretches(headings, note, headingReader(syntax))
    .filter((each) => each.section === section)
    .sort((a, b) => a.heading.level - b.heading.level);
  if (!whole)
    return (
      (section === 'tasks' &&
        !syntax.isTasksSectionChosen &&
        insertionByHabit(note, syntax, habits)) ||
      insertionForNewSection(note, syntax.sections[section][0])
    );

  const inner = headings.filter(({ start }) => start >= whole.start && start < whole.end);
  const [subheading] = section === 'workLog' ? [] : inner;
  if (subheading && section === 'tasks') {
    const [first] = taskListsOf(note, outline, syntax, habits.isHabit).filter(
      ({ last }) => last.start >= whole.start && last.start < whole.end,
    );
    if (first && first.last.start > subheading.start)
      return insertionAfter(note, outline, first.last);
  }
  // A new line has not been sorted yet, so it goes above any sub-heading.
  const stretch = subheading ? { ...whole, end: subheading.start } : whole;
  const bullets = items.filter(
    (item) =>
      item.start >= stretch.start &&
      item.start < stretch.end &&
      isTopLevel(item) &&
      !note.slice(item.start, item.contentStart).includes('>'),
  );

  const [first] = bullets;
  if (first && section === 'captures') {
    const at = first.start - (note.startsWith('\r\n', first.start - 2) ? 2 : 1);
    return { at, lead: '\n', indent: indentAt(note, first.start) };
  }
  const last = bullets.at(-1);
  const { heading } = stretch;
  const underHeading = heading.bullet ? `${indentAt(note, heading.start)}\t` : '';
  return {
    at: contentEnd(note, stretch),
    lead: '\n',
    indent: last ? indentAt(note, last.start) : underHeading,
  };
}

/** A card goes last in a board's first lane, whatever the lanes are called. */
function insertionInFirstLane(lanes: string, syntax: Syntax): Insertion {
  const outline = scanOutline(lanes);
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

/** For a note with no Tasks section: beside its tasks, or under the heading that the recent notes use. */
function insertionByHabit(
  note: string,
  syntax: Syntax,
  { isHabit, usualHeading }: TaskHabits,
): Insertion | undefined {
  const outline = outlineWithLabels(note);
  const lists = taskListsOf(note, outline, syntax, isHabit);
  const [only, other] = lists;
  if (only && !other && (!only.heading || isTasksHeading(only.heading)))
    return insertionAfter(note, outline, only.last);
  const usual = usualHeading();
  const isUsual = (heading: Heading | undefined): boolean =>
    heading !== undefined && Boolean(usual) && bareName(heading.text) === bareName(usual ?? '');
  const heading = outline.headings.find(isUsual) ?? outline.headings.find(isTasksHeading);
  const list = heading ? lists.find((each) => each.heading === heading) : mainList(lists);
  if (list) return insertionAfter(note, outline, list.last);
  if (heading) {
    const end = heading.bullet
      ? heading.end
      : (outline.headings.find(({ start }) => start > heading.start)?.start ?? note.length);
    return {
      at: contentEnd(note, { start: heading.end, end }),
      lead: '\n',
      indent: heading.bullet ? `${indentAt(note, heading.start)}\t` : '',
    };
  }
  // A note fresh from its template has no tasks but the template's.
  const template = usual ? undefined : mainList(taskListsOf(note, outline, syntax, () => false));
  if (template) return insertionAfter(note, outline, template.last);
  const end = insertionAtEnd(note);
  const isOutline = syntax.isLogseq || usual?.startsWith('- ');
  const lead = isOutline && end.lead ? '\n' : end.lead;
  if (usual)
    return {
      ...end,
      lead: `${lead}${usual.trim().replace(/\r\n?/g, '\n')}\n`,
      indent: usual.trim().startsWith('- ') ? '\t' : '',
    };
  // At the end of a note with sections, it would land in the last of them.
  return syntax.isLogseq || (usual === '' && outline.headings.every(({ level }) => level === 1))
    ? { ...end, lead }
    : undefined;
}

/** It is indented as that item is, and so stays in its callout. */
const insertionAfter = (note: string, outline: Outline, item: ItemSpan): Insertion => ({
  at: subtreeEnd(note, outline, item),
  lead: '\n',
  indent: /^[ \t>]*/.exec(note.slice(item.start, item.contentStart))?.[0] ?? '',
});

/** The same as `insertionInSection`, within a day's part of a journal, which must be there. */
export function insertionInJournal(
  text: string,
  day: Day,
  section: AddedSection,
  syntax: Syntax,
): Insertion {
  const note = withoutBoardFooter(text);
  const part = daySectionsOf(note, scanOutline(note).headings).find((each) => each.day === day);
  if (!part) throw new Refusal(`The journal has no heading for ${day}. Nothing was written.`);
  const { heading } = part;
  const end = contentEnd(note, { start: heading.end, end: part.end });
  const { at, lead, indent } = insertionInSection(note.slice(heading.start, end), section, syntax);
  if (!lead.includes('## ')) return { at: heading.start + at, lead, indent };
  if (section !== 'tasks')
    return {
      at: end,
      lead: lead.replace('## ', `${'#'.repeat(Math.min(6, heading.level + 1))} `),
      indent,
    };
  const below = scanOutline(note).headings.find(({ start }) => start > heading.start)?.start ?? end;
  return {
    at: contentEnd(note, { start: heading.end, end: Math.min(below, part.end) }),
    lead: '\n',
    indent: '',
  };
}

/** The end of a section's last line, not counting the blank lines and rules that set it off. */
function contentEnd(note: string, stretch: Pick<Stretch, 'start' | 'end'>): number {
  let found = stretch.start;
  for (let end = stretch.start; nextLineStart(note, end) < stretch.end;) {
    const start = nextLineStart(note, end);
    end = lineEnd(note, start);
    const line = note.slice(start, end);
    if (/\S/.test(line) && !isRule(line)) found = end;
  }
  return found;
}

export function insertionForNewSection(note: string, name: string): Insertion {
  const end = insertionAtEnd(withoutBoardFooter(note));
  return { ...end, lead: `${end.lead}## ${name}\n` };
}

function insertionAtEnd(note: string): Insertion {
  const at = note.length - (/(?:\r\n?|\n)$/.exec(note.slice(-2))?.[0].length ?? 0);
  const gap = at === 0 ? '' : /[\r\n]/.test(note.charAt(at - 1)) ? '\n' : '\n\n';
  return { at, lead: gap, indent: '' };
}

export type AddedSection = Exclude<Section, 'endOfDay'>;

/** The end of the tasks of a note that is not a daily note. */
export function insertionAfterTasks(text: string, syntax: Syntax): Insertion {
  const note = withoutBoardFooter(text);
  const outline = scanOutline(note);
  const sectionOf = headingReader(syntax);
  if (isBoard(note) || outline.headings.some((each) => sectionOf(each.text) === 'tasks'))
    return insertionInSection(note, 'tasks', syntax);
  const last = parseNote(note, { syntax, isDaily: false }, outline).entries.findLast(
    ({ item, place, isMarker }) =>
      !isMarker &&
      place.parent === '' &&
      !SET_ASIDE.test(place.heading) &&
      !note.slice(item.start, item.contentStart).includes('>'),
  );
  if (last) return insertionAfter(note, outline, last.item);
  const hasSections = outline.headings.some(({ level }) => level > 1);
  return hasSections
    ? insertionForNewSection(note, syntax.sections.tasks[0])
    : insertionAtEnd(note);
}

/** The end of the section whose heading passes, if there is one. */
export function insertionUnder(
  text: string,
  isWanted: (heading: string) => boolean,
): Insertion | undefined {
  const note = withoutBoardFooter(text);
  const { headings } = scanOutline(note);
  const heading = headings.find((each) => isWanted(each.text));
  if (!heading) return undefined;
  const end =
    headings.find(({ start, level }) => start > heading.start && level <= heading.level)?.start ??
    note.length;
  return { at: contentEnd(note, { start: heading.end, end }), lead: '\n', indent: '' };
}

const indentAt = (note: string, start: number): string =>
  /^[ \t]*/.exec(note.slice(start))?.[0] ?? '';
