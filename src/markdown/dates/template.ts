import { addDays, addUnits, weekdayName, type Day } from '../../core/day';
import { matchAt } from '../text/cursor';
import { datesIn } from './named-dates';
import { inferFormat } from './date-formats';
import { findFrontMatter } from '../text/front-matter';
import { formatDay } from './locales';
import { fillCall, type CallValues } from './templater';

export interface TemplateValues extends CallValues {
  /** Links to other days follow this format of daily notes' names. */
  nameFormat: string;
  /** Dendron's front matter needs an id and a timestamp for each note. */
  id: string;
  timestamp: number;
}

const PLACEHOLDER =
  /\{\{ ?(title|date|time|yesterday|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day) ?(?:([+-]\d{1,4})([dwmy]))? ?(?::([^{}]{1,80}))? ?\}\}/gi;
/** This captures the code of a Templater tag, and any line break after the tag. */
const TAG = /<%((?:(?!<%)[^])*?)%>(\r?\n)?/g;
const DAYS_AHEAD: Record<string, number> = { yesterday: -1, tomorrow: 1 };

/**
 * Fills a daily template. Templater's `<% %>` is code and is never run: its date and title calls
 * are filled by pattern, and the rest is dropped and counted.
 */
export function fillTemplate(
  template: string,
  values: TemplateValues,
): { text: string; dropped: number } {
  let dropped = 0;
  const text = template.replace(TAG, (_, code: string, lineBreak?: string) => {
    const result = fillCall(code.replace(/^[-_]|[-_]$/g, '').trim(), values);
    if (result === undefined) dropped++;
    // A tag that ends in `-%>` or `_%>` takes its line break with it.
    return (result ?? '') + (/[-_]$/.test(code) ? '' : (lineBreak ?? ''));
  });
  const filled = fillPlaceholders(text, values)
    .replace('{{id}}', values.id)
    .replaceAll('{{timestamp}}', String(values.timestamp));
  return { text: filled, dropped };
}

function fillPlaceholders(
  text: string,
  { day, time, title, nameFormat, locale }: TemplateValues,
): string {
  return text.replace(
    PLACEHOLDER,
    (_, word: string, count?: string, unit?: string, format?: string) => {
      const name = word.toLowerCase();
      if (name === 'title') return title;
      const base =
        name === 'yesterday' || !name.endsWith('day')
          ? addDays(day, DAYS_AHEAD[name] ?? 0)
          : weekdayIn(day, name, locale);
      const shifted = unit ? addUnits(base, Number(count), unit.toLowerCase()) : base;
      const usualFormat = name === 'time' ? 'HH:mm' : nameFormat;
      return formatDay(shifted, format?.trim() ?? usualFormat, locale, time);
    },
  );
}

/** Returns the named day of the week that `day` is in, for Periodic Notes' `{{monday:…}}`. */
function weekdayIn(day: Day, name: string, locale: string): Day {
  const first = addDays(day, -Number(formatDay(day, 'e', locale)));
  const week = Array.from({ length: 7 }, (_, index) => addDays(first, index));
  return week.find((each) => weekdayName(each).toLowerCase() === name) ?? day;
}

/** A template that was saved from a day's note still has that day as its title, which becomes a placeholder. */
export function withLiveTitle(template: string): string {
  const heading = /(\s*#{1,6} +)([^\r\n{}<>[\]]{6,60})$/my;
  const start = findFrontMatter(template)?.end ?? 0;
  const [, marks = '', line = ''] = matchAt(heading, template, start) ?? [];
  const title = line.trimEnd();
  const [date, rival] = datesIn(title);
  if (!date || rival) return template;
  const { formats, words, rest } = inferFormat(title, date, false);
  if (!formats[0] || words.length > 0 || rest) return template;
  const at = start + marks.length;
  return `${template.slice(0, at)}{{date:${formats[0]}}}${template.slice(at + title.length)}`;
}
