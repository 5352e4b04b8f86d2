import { type Clock, toLocalDay, formatTime } from './clock';
import { type Day, MONTH_NAMES, daysBetween, weekdayName } from './day';

const LONGEST_QUOTED = 60;

export const count = (amount: number, noun: string): string =>
  `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** Joins items as in "a, b or c". */
export const listInWords = (items: string[], conjunction: 'and' | 'or'): string =>
  [items.slice(0, -1).join(', '), ...items.slice(-1)].filter(Boolean).join(` ${conjunction} `);

/** Names the first few, as in "A, B, C and 16 more". */
export function nameSome(names: string[], most = 3): string {
  const more = names.length > most ? [`${names.length - most} more`] : [];
  return listInWords([...names.slice(0, most), ...more], 'and');
}

export const signed = (points: number): string => `${points < 0 ? '−' : '+'}${Math.abs(points)}`;

export const shorten = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;

export const dateInWords = (day: Day): string =>
  `${Number(day.slice(8))} ${MONTH_NAMES[Number(day.slice(5, 7)) - 1]?.slice(0, 3) ?? ''}`;

export const dayInFull = (day: Day): string =>
  `${weekdayName(day)} ${dateInWords(day)} ${day.slice(0, 4)}`;

/** Writes "today", "Friday" or "3 Mar": as short as a day can be without being ambiguous. */
export function dayInWords(day: Day, today: Day): string {
  const ahead = daysBetween(today, day);
  if (Math.abs(ahead) <= 1) return ['yesterday', 'today', 'tomorrow'][ahead + 1] ?? day;
  if (ahead > 0 && ahead < 7) return weekdayName(day);
  return Math.abs(ahead) < 180 ? dateInWords(day) : `${dateInWords(day)} ${day.slice(0, 4)}`;
}

/** Writes a time, with its day when that is not today, so that an old read never passes for a new one. */
export function momentInWords(iso: string, { day, timekeeping }: Clock): string {
  const instant = Date.parse(iso);
  const then = toLocalDay(instant, timekeeping);
  return `${then === day ? '' : `${dayInWords(then, day)} `}${formatTime(instant, timekeeping)}`;
}

export const noteName = (path: string): string =>
  path.slice(path.lastIndexOf('/') + 1).replace(/\.(?:md|markdown)$/i, '');

/**
 * Gives a note's name as its tool shows it. In a page's file name, Logseq writes `___` for a slash
 * and escapes other marks as a URL does.
 */
export function shownName(path: string): string {
  const name = noteName(path);
  return path.startsWith('pages/')
    ? name
        .replaceAll('___', '/')
        .replace(/%([2-7][\dA-F])/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    : name;
}

/** Gives a title as a reader sees it: links show as their text, and emphasis loses its marks. */
export const plainTitle = (title: string): string =>
  title
    .replace(/!?\[\[(?:[^[\]|]*\|)?([^[\]]+)\]\]/g, '$1')
    .replace(/!?\[([^[\]]+)\]\((?:[^()]|\([^()]*\))*\)/g, '$1')
    .replace(/(\*\*|==|~~|`)(?=\S)([^*=~`]+)\1/g, '$2')
    .replace(/(?<=^|\s)([*_])([^\s*_](?:[^*_]*[^\s*_])?)\1(?=$|[\s.,;:!?])/g, '$2');

/** Quotes a title, shortened to fit inside a sentence. */
export const quoteTitle = ({ title }: { title: string }): string =>
  `“${shorten(plainTitle(title), LONGEST_QUOTED)}”`;

/** Writes "2 superseded, 1 blocked", or nothing if every count is zero. A key with no label stands for itself. */
export const countsInWords = (
  counts: Record<string, number>,
  labels: Record<string, string> = {},
): string =>
  Object.entries(counts)
    .filter(([, amount]) => amount > 0)
    .map(([key, amount]) => `${amount} ${labels[key] ?? key}`)
    .join(', ');

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Writes "today's note" or "note of 3 Mar". A bare day beside a title would pass for the task's own date. */
export const noteOfDayInWords = (day: Day, today: Day): string =>
  Math.abs(daysBetween(today, day)) <= 1
    ? `${dayInWords(day, today)}'s note`
    : `note of ${dayInWords(day, today)}`;

/** Joins the parts of a description, leaving out those that are not text. */
export const joinParts = (parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(' · ');
