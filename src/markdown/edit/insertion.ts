// This file chooses where a new line goes in a note.

import { compareDays, type Day } from '../../core/day';
import { refuseWrite } from '../../core/failures';
import { withoutBoardFooter } from '../tasks/board';
import {
  contentEnd,
  insertionBefore,
  insertionForNewSection,
  nextMarker,
  readLead,
  type Insertion,
} from './insertion-points';
import { findDaySections, type DaySection } from '../tasks/journal';
import { scanOutline } from '../outline/outline';
import { findStretches, buildHeadingReader, isTopLevel } from '../tasks/sections';
import type { Section, Syntax } from '../fields/syntax';
import { NO_HABITS, RECENT_NOTES } from './task-habits';
import { insertionForTask } from './task-insertion';

export type AddedSection = Exclude<Section, 'endOfDay'>;

/** A task goes where the note keeps its tasks, a capture first under Captures, a log last under Work Log. */
export function insertionInSection(
  text: string,
  section: AddedSection,
  syntax: Syntax,
  habits = NO_HABITS,
): Insertion {
  if (section === 'tasks') return insertionForTask(text, syntax, habits);
  const note = withoutBoardFooter(text);
  return (
    insertionAmongBullets(note, section, syntax) ??
    insertionForNewSection(note, syntax.sections[section][0])
  );
}

/** Finds the place in Captures or the Work Log, or returns undefined if the note lacks that section. */
function insertionAmongBullets(
  note: string,
  section: Exclude<AddedSection, 'tasks'>,
  syntax: Syntax,
): Insertion | undefined {
  const { headings, items } = scanOutline(note);
  // A meeting's notes may have a `### Captures` of their own, so the highest heading is taken for
  // the day's.
  const [whole] = findStretches(headings, note, buildHeadingReader(syntax))
    .filter((each) => each.section === section)
    .sort((a, b) => a.heading.level - b.heading.level);
  if (!whole) return undefined;

  // A capture has not been sorted yet, so it goes above any sub-heading.
  const subheading =
    section === 'captures' &&
    headings.find(({ start }) => start >= whole.start && start < whole.end);
  const stretch = subheading ? { ...whole, end: subheading.start } : whole;
  const bullets = items.filter(
    (item) =>
      item.start >= stretch.start &&
      item.start < stretch.end &&
      isTopLevel(item) &&
      !note.slice(item.start, item.contentStart).includes('>'),
  );

  const [first] = bullets;
  if (first && section === 'captures') return insertionBefore(note, first);
  const at = contentEnd(note, stretch);
  const last = bullets.at(-1);
  if (last) {
    const { indent, marker } = readLead(note, last);
    return { at, lead: '\n', indent, marker: nextMarker(marker) };
  }
  const { bullet } = stretch.heading;
  return { at, lead: '\n', indent: bullet ? `${readLead(note, bullet).indent}\t` : '' };
}

/** Does what `insertionInSection` does, within one day's part of a journal. That part must exist. */
export function insertionInJournal(
  text: string,
  day: Day,
  section: AddedSection,
  syntax: Syntax,
): Insertion {
  const note = withoutBoardFooter(text);
  const parts = findDaySections(note, scanOutline(note).headings);
  const part = parts.find((each) => each.day === day);
  if (!part) throw refuseWrite('not-found', `The journal has no heading for ${day}.`);
  const readPart = (each: DaySection): string =>
    note.slice(each.heading.start, contentEnd(note, each));
  const own = readPart(part);
  const { start, end, level } = part.heading;
  const inJournal = (within: Insertion): Insertion => ({ ...within, at: start + within.at });

  if (section !== 'tasks') {
    const heading = `${'#'.repeat(Math.min(6, level + 1))} ${syntax.sections[section][0]}`;
    const atEnd = { at: own.length, lead: `\n\n${heading}\n`, indent: '' };
    return inJournal(insertionAmongBullets(own, section, syntax) ?? atEnd);
  }
  const recent = parts
    .filter((each) => each.day < day)
    .sort((a, b) => compareDays(b.day, a.day))
    .slice(0, RECENT_NOTES)
    .map((each) => ({ text: readPart(each), isHabit: NO_HABITS.isHabit }));
  return inJournal(
    insertionForTask(own, syntax, { ...NO_HABITS, recent }, (_, { headings }) => ({
      at: contentEnd(own, { start: end - start, end: headings[1]?.start ?? own.length }),
      lead: '\n',
      indent: '',
    })),
  );
}

/** Inserts at the end of the first section whose heading is wanted, if the note has one. */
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
