// This file finds what stands in for daily notes in a vault that has none.
import { groupBy } from '../../../core/collections';
import { MONTH_NAMES } from '../../../core/day';
import { noteName } from '../../../core/words';
import { findParentFolder, isArchived } from '../../../disk/paths';
import { countDays } from '../../../markdown/tasks/journal';
import type { Files } from '../../files/files';
import type { Period, PeriodSettings } from './detector';

const JOURNAL =
  /^(?:my ?|work ?|dev ?|daily[-_ ]?)?(?:journal|diary|log|logbook|daily|notes|days|todo|tagebuch|diario)(?:[-_ ]?\d{4})?$/i;
/** Invoices and statements are named after months too, so monthly notes count only in such a folder. */
const MONTHLY_FOLDER = /month|journal|log|diary|plan|note|todo|^$/i;
const NEVER_JOURNAL = /change|history|release|news|readme|meeting|minutes/i;
/**
 * At most this many notes are opened in search of a journal, since a vault with no daily notes is
 * searched on every request.
 */
const MOST_OPENED = 12;

/** This many characters of a note are enough to show whether it is a journal. */
const LONGEST_SAMPLE = 100_000;

const MONTH = `(?:${MONTH_NAMES.join('|')})`;
const YEAR = String.raw`(?<year>\d{4})`;
const ending = (source: string): RegExp => new RegExp(`(?<=^|/)${source}\\.\\w+$`, 'i');

/** Each pattern matches the end of a path, and captures what joins the year to the rest as `glue`. */
const PERIOD_NAMES: [Period, RegExp, (glue: string) => string][] = [
  [
    'week',
    ending(String.raw`${YEAR}(?<glue>[-_ /]?W(?:eek[-_ ]?)?)\d\d`),
    (glue) => `GGGG[${glue}]WW`.replace('[/', '/['),
  ],
  ['month', ending(`${YEAR}(?<glue>[-_.])(?:0[1-9]|1[0-2])`), (glue) => `YYYY${glue}MM`],
  ['month', ending(`${YEAR}(?<glue>[-_ /])${MONTH}`), (glue) => `YYYY${glue}MMMM`],
  ['month', ending(`${MONTH}(?<glue>,?[-_ ])${YEAR}`), (glue) => `MMMM${glue}YYYY`],
];

/** Guesses the folder and format that most notes named after a week follow, or else after a month. */
export function guessPeriod(paths: string[]): PeriodSettings | undefined {
  for (const [period, pattern, toTokens] of PERIOD_NAMES) {
    const places = paths.flatMap((path) => {
      const match = pattern.exec(path);
      const { year, glue = '' } = match?.groups ?? {};
      if (!match || isArchived(findParentFolder(path))) return [];
      const folder = findParentFolder(path.slice(0, match.index + 1));
      const isInYear = noteName(folder) === year;
      const format = toTokens(glue);
      return {
        period,
        folder: isInYear ? findParentFolder(folder) : folder,
        format: isInYear ? `${period === 'week' ? 'GGGG' : 'YYYY'}/${format}` : format,
      };
    });
    const alike = [...groupBy(places, (place) => JSON.stringify(place)).values()];
    const most = alike.sort((a, b) => b.length - a.length)[0]?.[0];
    if (most && (period === 'week' || MONTHLY_FOLDER.test(most.folder))) return most;
  }
  return undefined;
}

/** Finds the note with the most dated headings. A note with an unlikely name needs three, and must be at the top. */
export function findJournal(files: Files, paths: string[]): string | undefined {
  const isLikely = (path: string): boolean => JOURNAL.test(noteName(path));
  const candidates = paths.filter((path) => !NEVER_JOURNAL.test(path) && !isArchived(path));
  const [best] = [
    ...candidates.filter(isLikely),
    ...candidates.filter((path) => !isLikely(path) && !path.includes('/')),
  ]
    .slice(0, MOST_OPENED)
    .map((path) => ({ path, days: countDays(files.peek(path).slice(0, LONGEST_SAMPLE)) }))
    .filter(({ path, days }) => days >= (isLikely(path) ? 1 : 3))
    .sort((a, b) => Number(isLikely(b.path)) - Number(isLikely(a.path)) || b.days - a.days);
  return best?.path;
}
