import type { Day } from '../../core/day';
import { parseNote, type Entry } from '../../markdown/note';
import type { Syntax } from '../../markdown/syntax';
import type { Template } from './visit';

export type IsHabit = (entry: Entry, day: Day) => boolean;

/** Any two days that share no part of their dates. */
const SAMPLE_DAYS = ['2001-01-01', '2002-08-22'];

/**
 * A habit is a task that the daily template itself holds. A title with placeholders is compared
 * with what they give on that note's day, so "Review {{date}}" never swallows "Review budget".
 */
export function habitsOf(template: Template | undefined, syntax: Syntax): IsHabit {
  if (!template) return () => false;
  const namesIn = (text: string): string[] =>
    parseNote(text, { syntax, isDaily: true })
      .entries.filter(({ kind }) => kind !== 'check')
      .map(({ name }) => withoutTimes(name));

  const [first = [], second = []] = SAMPLE_DAYS.map((day) => namesIn(template.fill(day).text));
  // Some tools copy a template without filling it in.
  const constant = new Set([
    ...first.filter((name) => second.includes(name)),
    ...namesIn(template.text),
  ]);
  const openings = first.flatMap((name, index) =>
    constant.has(name) ? [] : [commonStart(name, second[index] ?? '').replace(/\S*$/, '')],
  );
  const byDay = new Map<Day, string[]>();

  return (entry, day) => {
    const name = withoutTimes(entry.name);
    if (constant.has(name)) return true;
    if (!openings.some((opening) => name.startsWith(opening))) return false;
    const names = byDay.get(day) ?? namesIn(template.fill(day).text);
    byDay.set(day, names);
    return names.includes(name);
  };
}

/** The time at which a note was made is the one thing that cannot be filled in again later. */
const withoutTimes = (name: string): string =>
  name.includes(':') ? name.replace(/\b\d\d?:\d\d(?: ?[ap]m)?/gi, '00:00') : name;

function commonStart(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}
