import { type Clock, type Timekeeping, toLocalDay, formatTime } from './clock';
import { type Day, DAY_MS, MONTH_NAMES, daysBetween, weekdayName } from './day';
import type { CalendarEvent } from './events';
import type { TimeFields } from './task';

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

/** Writes a length of time, as in "1 h 30 min". */
export function minutesInWords(minutes: number): string {
  const [hours, rest] = [Math.floor(Math.round(minutes) / 60), Math.round(minutes) % 60];
  return hours === 0 ? `${rest} min` : rest === 0 ? `${hours} h` : `${hours} h ${rest} min`;
}

/** Writes a task's time, as in "15:00–16:00", or "by 18:30" for that of a deadline. */
export const timeInWords = ({ time, endTime, isTimeDue }: TimeFields): string | undefined =>
  time && (isTimeDue ? `by ${time}` : endTime ? `${time}–${endTime}` : time);

/** Puts a task's time before its title, as that is shown, since the title itself does not hold it. */
export const withTime = (task: TimeFields, title: string): string =>
  task.time === undefined ? title : `${timeInWords(task) ?? ''} ${title}`;

/** Only an event in a note is Markdown. A calendar's title is shown as it is written. */
export const plainEventTitle = ({ title, path }: CalendarEvent): string =>
  path === undefined ? title : plainTitle(title);

/** Writes the hours that an event has on one day, as in "10:00–11:00", "until 02:00" or "all day". */
export function eventHoursInWords(
  event: CalendarEvent,
  day: Day,
  timekeeping: Timekeeping,
): string {
  if (event.allDay) return 'all day';
  const [start, end] = [Date.parse(event.start), Date.parse(event.end)];
  const [from, until] = [formatTime(start, timekeeping), formatTime(end, timekeeping)];
  const goesOn = toLocalDay(end - 1, timekeeping) > day;
  if (toLocalDay(start, timekeeping) < day) return goesOn ? 'all day' : `until ${until}`;
  // An end within 24 hours of the start cannot be taken for another day's.
  return end - start >= DAY_MS && goesOn
    ? `from ${from}`
    : start === end
      ? from
      : `${from}–${until}`;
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

/** Quotes a task as the log of changes names it, where its time may be all that has changed. */
export const quoteTimedTitle = (task: TimeFields & { title: string }): string =>
  quoteTitle({ title: withTime(task, task.title) });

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
