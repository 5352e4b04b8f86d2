// This file finds the part of a note that a heading or a journal's day names.
import { preferring } from '../../core/collections';
import type { Day } from '../../core/day';
import { nameSome, plainTitle, shorten } from '../../core/words';
import { datesIn } from '../dates/named-dates';
import { scanOutline, type Heading } from '../outline/outline';
import { buildSpanFinder } from '../outline/spans';
import { findDaySections } from '../tasks/journal';
import { bareName, endOfBullet } from '../tasks/sections';

const MOST_NAMED = 30;

/** A part starts at its heading's line. A part with no heading is the whole note. */
export interface NotePart {
  heading?: Heading;
  start: number;
  end: number;
}

/** A scope narrows a note: first to one day of a journal, and then by each heading in turn. */
export interface NoteScope {
  journalDay?: Day | undefined;
  headings: string[];
}

export interface FoundParts {
  /** These are the innermost parts that exist. A journal may have several for one day, or none. */
  parts: NotePart[];
  /** These headings of the scope were not found, the outermost first. */
  missing: string[];
  notices: string[];
}

/** Splits `## Log` into its level and its words. A heading that is given without marks has the level 0. */
export function parseHeading(given: string): { level: number; words: string } {
  const marks = /^#{1,6}(?=\s|$)/.exec(given.trim())?.[0] ?? '';
  return { level: marks.length, words: given.trim().slice(marks.length).trim() };
}

export function findParts(text: string, { journalDay, headings: wanted }: NoteScope): FoundParts {
  let parts: NotePart[] = [{ start: 0, end: text.length }];
  const notices: string[] = [];
  if (!journalDay && wanted.length === 0) return { parts, missing: [], notices };
  const { headings } = scanOutline(text);
  if (journalDay)
    parts = findDaySections(text, headings)
      .filter(({ day }) => day === journalDay)
      .map(({ heading, end }) => ({ heading, start: heading.start, end }));
  for (const [index, given] of wanted.entries()) {
    const [heading, rival] = pickHeadings(keepWithin(headings, parts), given);
    const outer = heading && parts.find(({ end }) => heading.start < end);
    if (!outer) return { parts, missing: wanted.slice(index), notices };
    if (rival)
      notices.push(
        `Line ${rival.line} has that heading too. The one on line ${heading.line} was taken.`,
      );
    const next = headings.find(
      ({ start, level }) => start > heading.start && level <= heading.level,
    );
    const end = Math.min(outer.end, next?.start ?? Infinity, endOfBullet(text, heading));
    parts = heading === outer.heading ? [outer] : [{ heading, start: heading.start, end }];
  }
  return { parts, missing: [], notices };
}

/**
 * Says whether a scope names a heading of a journal, but not its day. Most days have the same
 * headings, and the first of them may be months old.
 */
export function leavesDayOpen(text: string, { journalDay, headings: [given] }: NoteScope): boolean {
  if (journalDay || given === undefined) return false;
  const { headings } = scanOutline(text);
  const [heading] = pickHeadings(headings, given);
  if (!heading) return datesIn(given).length === 0;
  const days = findDaySections(text, headings);
  return days.some(({ start, end }) => start <= heading.start && heading.start < end);
}

export const readParts = (text: string, parts: NotePart[]): string =>
  parts.map(({ start, end }) => text.slice(start, end)).join('');

/** Says which part of a scope a note lacks, and what it has instead. Returns undefined if it lacks none. */
export function explainMissing(
  text: string,
  { journalDay }: NoteScope,
  { parts, missing: [heading] }: FoundParts,
): string | undefined {
  if (parts.length === 0) return `has no heading for ${journalDay ?? 'that day'}.`;
  if (heading === undefined) return undefined;
  const names = keepWithin(scanOutline(text).headings, parts).map((each) =>
    JSON.stringify(shorten(each.text, 60)),
  );
  const others = names.length > 0 ? ` It has ${nameSome(names, MOST_NAMED)}.` : '';
  return `has no heading "${shorten(heading, 80)}"${parts[0]?.heading ? ' there' : ''}.${others}`;
}

/** Both lists are in the note's order, so one pass over them is enough. */
function keepWithin(headings: Heading[], parts: NotePart[]): Heading[] {
  const partAt = buildSpanFinder(parts);
  return headings.filter(({ start }) => partAt(start));
}

/** Case, emoji and punctuation do not count, but "1.2" is not "12", and "C++" is not "C#". */
function loosen(heading: string): string {
  const plain = plainTitle(heading).normalize();
  const telling = plain.replace(/<[^<>]*>/g, '').match(/\d+|(?<=\p{L})[+#\p{M}]+/gu) ?? [];
  return [bareName(plain), ...telling].join(' ');
}

/** Headings that are spelled as given come before loose matches, and of two with one name the higher wins. */
function pickHeadings(headings: Heading[], given: string): Heading[] {
  const { level, words } = parseHeading(given);
  const loose = loosen(words);
  const alike = headings.filter(({ text }) => loosen(text) === loose);
  const exact = preferring(alike, ({ text }) => text === words);
  return preferring(exact, (each) => each.level === level).toSorted((a, b) => a.level - b.level);
}
