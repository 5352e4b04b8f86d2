// This file finds the date in a note's name or a heading, in whichever form people write one.
import { daysBetween, MONTH_NAMES, toDay, type Day } from '../../core/day';
import { lazyPattern } from '../../core/once';
import { noteName } from '../../core/words';

export type DateOrder = 'ymd' | 'dmy' | 'mdy';

export interface NamedDate {
  day: Day;
  order: DateOrder;
}

/** A month reader gives a month's number, from 1, for its name or abbreviation. */
export type MonthReader = (name: string) => number | undefined;

export const englishMonth: MonthReader = (name) =>
  MONTH_NAMES.findIndex((each) =>
    [each, each.slice(0, 3)].some((form) => form.toLowerCase() === name.toLowerCase()),
  ) + 1 || undefined;

const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const NAME = String.raw`(?<name>\p{L}[\p{L}\p{M}]{2,14})`;
const DATE = String.raw`(?<date>\d\d?)(?:st|nd|rd|th)?`;
const MONTH = String.raw`(?<month>\d\d?)`;
const GAP = String.raw`[-_., /]{1,2}`;

type Form = [DateOrder, () => RegExp];

const form = (source: string): (() => RegExp) =>
  lazyPattern(String.raw`(?<!\d)${source}(?!\d)`, 'u');

/** The forms are in groups, of which the first that finds a date counts. */
const FORMS: Form[][] = [
  [['ymd', form(String.raw`${YEAR}[-_./ 年년] ?${MONTH}[-_./ 月월] ?(?<date>\d\d?)`)]],
  [['ymd', form(String.raw`${YEAR}(?<month>\d\d)(?<date>\d\d)`)]],
  [
    ['dmy', form(String.raw`(?<date>\d\d?)[-_./ ]${MONTH}[-_./ ]${YEAR}`)],
    ['mdy', form(String.raw`${MONTH}[-_/ ](?<date>\d\d?)[-_/ ]${YEAR}`)],
  ],
  [['dmy', form(String.raw`(?<!\.)(?<date>\d\d)\.(?<month>\d\d)\.(?<year>\d\d)(?!\.\d)`)]],
  [['dmy', form(`${DATE}${GAP}${NAME}${GAP}${YEAR}`)]],
  [['mdy', form(`${NAME}${GAP}${DATE}${GAP}${YEAR}`)]],
  [['ymd', form(`${YEAR}${GAP}${NAME}${GAP}${DATE}`)]],
];

/** These forms match a path whose folders hold the year, or the year and the month, that its name leaves out. */
const SPLIT_FORMS: Form[][] = [
  String.raw`[-_/]${MONTH}[^/\d]*/(?:[^/]*/)?(?:\k<month>[-_.])?(?<date>\d\d?)(?![-_.]\d)`,
  String.raw`/${NAME}/(?<date>\d\d?)(?![-_.]\d)`,
  String.raw`/(?:[^/]*/)?${MONTH}[-_.]?(?<date>\d\d)`,
  String.raw`/(?:[^/]*/)?${NAME}[-_ ]${DATE}`,
  String.raw`/(?:[^/]*/)?${DATE}[-_ ]${NAME}`,
].map((rest) => [['ymd', lazyPattern(String.raw`(?<!\d)${YEAR}${rest}(?!\d)[^/]*$`, 'u')]]);

/** These forms count only as a note's whole name, since a version or a ticket's number looks the same. */
const SHORT_FORMS: Form[][] = [
  [
    ['ymd', () => /^(?<year>[12]\d)([-_]?)(?<month>\d\d)\2(?<date>\d\d)$/],
    ['dmy', () => /^(?<date>\d\d)[-_](?<month>\d\d)[-_](?<year>[12]\d)$/],
  ],
];

/** A day that has a folder to itself has a note with such a name. */
const FOLDER_NOTE = /^_?(?:index|readme|notes?|daily|journal|today)$/i;

/** Finds the date in a text, or both readings of it if the order of day and month cannot be told. */
export const datesIn = (text: string, readMonth = englishMonth): NamedDate[] =>
  /\d\d/.test(text) ? firstFound(FORMS, text, readMonth) : [];

export function datesInPath(path: string, readMonth = englishMonth): NamedDate[] {
  const name = noteName(path);
  if (FOLDER_NOTE.test(name)) return datesIn(path.split('/').at(-2) ?? '', readMonth);
  if (!/\d/.test(name)) return [];
  const dates = firstFound([...FORMS, ...SHORT_FORMS], name, readMonth);
  return dates.length > 0 || !/\d{4}.*\//.test(path)
    ? dates
    : firstFound(SPLIT_FORMS, `${path.slice(0, path.lastIndexOf('/'))}/${name}`, readMonth);
}

function firstFound(forms: Form[][], text: string, readMonth: MonthReader): NamedDate[] {
  for (const group of forms) {
    const dates = group.flatMap(([order, pattern]) => {
      const { year, month, name, date } = pattern().exec(text)?.groups ?? {};
      const number = name ? (readMonth(name) ?? 0) : Number(month);
      const day = year && toDay(Number(year.padStart(4, '20')), number, Number(date));
      return day ? { day, order } : [];
    });
    if (dates.length > 0) return dates;
  }
  return [];
}

/**
 * Decides how to read the dates that can be read two ways: as most of the others can only be read,
 * or else in the way that puts them closest together, as a diary's days are.
 */
export function inferDateOrder(all: NamedDate[][]): {
  choose: (dates: NamedDate[]) => NamedDate | undefined;
  isSure: boolean;
} {
  const ambiguous = all.filter((dates) => dates.length > 1);
  const [best] = [...new Set(ambiguous.flat().map(({ order }) => order))]
    .map((order) => {
      const days = ambiguous
        .flatMap((dates) => dates.find((each) => each.order === order)?.day ?? [])
        .sort();
      return {
        order,
        sure: all.filter(([first, second]) => first?.order === order && !second).length,
        span: daysBetween(days[0] ?? '', days.at(-1) ?? ''),
      };
    })
    .sort((a, b) => b.sure - a.sure || a.span - b.span);
  return {
    choose: (dates) => dates.find((each) => each.order === best?.order) ?? dates[0],
    isSure: best?.sure !== 0,
  };
}
