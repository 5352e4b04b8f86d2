// A journal is one note in which each dated heading opens that day's part.
import type { Day } from '../../core/day';
import { datesIn, inferDateOrder, type NamedDate } from '../dates/named-dates';
import { findLineBreak, lineEnd } from '../text/cursor';
import { inferFormat } from '../dates/date-formats';
import { formatDay, isNumeric, locales } from '../dates/locales';
import { scanOutline, type Heading } from '../outline/outline';
import type { Splice } from '../text/splice';

const LONGEST_HEADING = 80;
const VERSION = /(?<![\d.])v?\d+\.\d+(?:\.\d+)?(?![\d.])/;
const CHANGELOG = /change ?log|release|changes|what'?s new/i;

export interface DaySection extends NamedDate {
  heading: Heading;
  /** The part starts at the end of its heading. */
  start: number;
  end: number;
}

/** Finds each day's part of a journal. A dated heading that is nested under a day's own does not open another. */
export function findDaySections(text: string, headings: Heading[]): DaySection[] {
  // The date must lead, after a weekday at most. "Call on 2026-03-12" is no day's heading.
  const dates = headings.map(({ text }) =>
    text.length <= LONGEST_HEADING &&
    /^[^\p{L}\d]*(?:\p{L}+[^\p{L}\d]+){0,2}\d/u.test(text) &&
    !/^\W*\p{L}+ (?:on|for|by) /iu.test(text)
      ? datesIn(text)
      : [],
  );
  const { choose } = inferDateOrder(dates);
  const sections: DaySection[] = [];
  for (const [index, heading] of headings.entries()) {
    const open = sections.at(-1);
    if (open?.end === text.length && heading.level > open.heading.level && open.heading.level > 1)
      continue;
    const date = choose(dates[index] ?? []);
    if (open?.end === text.length && (date ?? heading.level <= open.heading.level))
      open.end = heading.start;
    if (date) sections.push({ ...date, heading, start: heading.end, end: text.length });
  }
  return sections;
}

/** Counts the days that a note has headings for. A changelog counts as having none. */
export function countDays(text: string): number {
  const { headings } = scanOutline(text);
  const sections = findDaySections(text, headings);
  const isRelease = ({ heading }: DaySection): boolean =>
    VERSION.test(heading.text.replace(/\d{1,4}\.\d\d?\.\d{2,4}/, ''));
  const isChangelog =
    sections.some(isRelease) ||
    headings.some(
      ({ text, level }) => (level === 1 && CHANGELOG.test(text)) || /^\W*unreleased/i.test(text),
    );
  return isChangelog ? 0 : new Set(sections.map(({ day }) => day)).size;
}

/**
 * Returns the splice that gives a journal a heading for this day, written and placed as its others
 * are, unless it has one.
 */
export function dayHeading(text: string, day: Day): Splice[] {
  const sections = findDaySections(text, scanOutline(text).headings);
  const [first, last] = [sections[0], sections.at(-1)];
  if (!first || !last || sections.some((each) => each.day === day)) return [];
  const isNewestFirst = first.day > last.day;
  const model = isNewestFirst ? first : last;
  const { heading } = model;
  const [, open = '', name = '', close = ''] = /^([[*]*)(.*?)([\]*]*)$/.exec(heading.text) ?? [];
  const [format = 'YYYY-MM-DD'] = inferFormat(name, model, false).formats;
  const locale = [...(isNumeric(format) ? [] : locales()), 'en'].find((each) =>
    name.startsWith(formatDay(model.day, format, each)),
  );
  const line = text
    .slice(heading.start, heading.end)
    .replace(heading.text, () => open + formatDay(day, format, locale) + close);
  const gap = findLineBreak(text).repeat(2);
  const next = sections.find((each) => (isNewestFirst ? each.day < day : each.day > day));
  const at = next?.heading.start ?? lineEnd(text, text.slice(0, last.end).trimEnd().length);
  return [{ start: at, end: at, text: next ? line + gap : gap + line }];
}
