import { getOrMake } from '../../core/collections';
import type { Day } from '../../core/day';
import type { Entry } from '../../markdown/tasks/entry';
import { parseNote } from '../../markdown/notes/note';
import type { Syntax } from '../../markdown/fields/syntax';
import type { Template } from '../notes/template';

export type IsHabit = (entry: Pick<Entry, 'name' | 'isMarker'>, day: Day) => boolean;

/** These two days share no part of their dates, so what a title keeps on both is no placeholder. */
const SAMPLE_DAYS = ['2001-01-01', '2002-08-22'];

/**
 * A habit is a task that the daily template itself holds. A title with placeholders is compared
 * with what they give on that note's day, so "Review {{date}}" never swallows "Review budget".
 */
export function compileHabits(template: Template | undefined, syntax: Syntax): IsHabit {
  if (!template) return () => false;
  const isTaskHeld = findHeld(template, syntax, false);
  const isMarkerHeld = findHeld(template, syntax, true);
  return (entry, day) => (entry.isMarker ? isMarkerHeld : isTaskHeld)(entry, day);
}

/** The template's icon bullets are kept apart from its tasks, since a task in their words is the user's own. */
function findHeld(template: Template, syntax: Syntax, areMarkers: boolean): IsHabit {
  const namesIn = (text: string): string[] =>
    parseNote(text, { syntax, isDaily: true })
      .entries.filter(({ kind, isMarker }) => kind !== 'check' && isMarker === areMarkers)
      .map(({ name }) => name);

  const literal = new Set(namesIn(template.text));
  const filledOn = (day: Day): string[] =>
    namesIn(template.fill(day).text)
      .filter((name) => !literal.has(name))
      .map(keepLetters);
  const [first = [], second = []] = SAMPLE_DAYS.map(filledOn);
  const openings = first.map((letters, index) =>
    commonStart(letters, second[index] ?? '').slice(0, -2),
  );
  const byDay = new Map<Day, string[]>();

  return ({ name }, day) => {
    if (literal.has(name)) return true;
    const letters = openings.length > 0 && keepLetters(name);
    if (!letters || !openings.some((opening) => letters.startsWith(opening))) return false;
    return getOrMake(byDay, day, filledOn).includes(letters);
  };
}

/** Titles are compared by their letters alone, since a time or a number from Templater cannot be worked out again. */
const keepLetters = (name: string): string => name.replace(/\P{L}/gu, '');

function commonStart(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}
