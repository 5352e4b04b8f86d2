// This file sorts a vault's date-named notes into series, by their folder and the format of their names.
import { groupBy, preferring } from '../../../core/collections';
import { addDays, compareDays, daysBetween, type Day } from '../../../core/day';
import {
  datesInPath,
  englishMonth,
  inferDateOrder,
  type NamedDate,
} from '../../../markdown/dates/named-dates';
import { noteName } from '../../../core/words';
import { findParentFolder, isArchived, isWithin } from '../../../disk/paths';
import {
  combinations,
  inferFormat,
  withLiteral,
  type InferredFormat,
} from '../../../markdown/dates/date-formats';
import { buildMonthReader } from '../../../markdown/dates/locales';
import { compileDayNames } from '../../files/daily-names';

/** Only the latest notes are sampled, since they show how notes are named today. */
const MOST_SAMPLED = 80;
export const RECENT_DAYS = 45;
/** Notes for days further ahead than this would crowd the real days out of the sample. */
const DAYS_PLANNED = 7;
const DAILY =
  /daily|dailies|journal|diary|diario|tagebuch|(?<!\p{L})(?:days?|logs?|worklog)(?!\p{L})|日記|日记|일기/iu;
const NOT_DAILY =
  /post|blog|meeting|minutes|change|release|news|article|decision|(?<!\p{L})(?:adrs?|issues?|tasks?)(?!\p{L})|clipping|week|month/iu;

export interface PathFormat {
  folder: string;
  format: string;
  /** Each note's filename has a title of its own after the date. */
  hasSlugs: boolean;
  /** Every name has words that say neither a date nor "daily". */
  hasWords: boolean;
}

export interface DatedNote {
  path: string;
  day: Day;
  /** No name shows whether the day or the month comes first. */
  isOrderUnknown?: boolean;
}

/** A series is the notes of one folder whose names follow one format. */
export interface Series extends PathFormat {
  /** The latest note comes first. */
  notes: DatedNote[];
  score: number;
}

/** Lists the formats that may have made a path from its day, the likeliest first. */
export function inferPathFormats({ path, ...date }: NamedDate & { path: string }): PathFormat[] {
  const names = path.replace(/\.\w+$/, '').split('/');
  const inferred: InferredFormat[] = [];
  let used = '';
  for (const [index, name] of names.entries()) {
    const isFolder = index < names.length - 1;
    const { parts, ...format } = inferFormat(name, date, isFolder, used);
    // "03 Journal" is not March's folder. The dated folders start at a year, or at a name that is only a month.
    const isDated = parts.includes('Y') || (parts !== '' && format.words.length === 0);
    if (used === '' && isFolder && !isDated) continue;
    used += parts;
    inferred.push(format);
  }
  const folder = names.slice(0, names.length - inferred.length).join('/');
  const { rest = '', words = [] } = inferred.at(-1) ?? {};
  // "rainy-day" is a title, where "Daily plan" is not.
  const areOwn = (some: string[]): boolean =>
    some.length > 0 && !DAILY.test(some.join(' ').replace(/\p{L}[- ]days?(?!\p{L})/iu, ''));
  const choices = inferred.map(({ formats }) => formats);
  return combinations(choices, '/').flatMap((format) => [
    {
      folder,
      format: withLiteral(format, rest),
      hasSlugs: false,
      hasWords: areOwn(rest ? [...words, rest] : words),
    },
    ...(rest ? [{ folder, format, hasSlugs: true, hasWords: true }] : []),
  ]);
}

/** Finds the series of date-named notes that could be daily notes, the likeliest first. */
export function findSeries(paths: string[], today: Day, dailyFolder?: string): Series[] {
  const readMonth = buildMonthReader();
  const found = paths.flatMap((path) => {
    const dates = datesInPath(path, (name) => englishMonth(name) ?? readMonth(name));
    return dates.length > 0 && !/[[\]]/.test(noteName(path)) ? { path, dates } : [];
  });
  const { choose, isSure } = inferDateOrder(found.map(({ dates }) => dates));
  const dated = found.flatMap(({ path, dates }) => {
    const date = choose(dates);
    return date ? { path, ...date, isOrderUnknown: !isSure && dates.length > 1 } : [];
  });
  const horizon = addDays(today, DAYS_PLANNED);
  const likely = preferring(dated, ({ path }) => mayBeDaily(path, dailyFolder));
  const sample = preferring(likely, ({ day }) => day <= horizon)
    .sort((a, b) => compareDays(b.day, a.day))
    .slice(0, MOST_SAMPLED);
  const votes = groupBy(
    sample.flatMap((note) => inferPathFormats(note).map((format) => ({ note, format }))),
    ({ format }) => JSON.stringify(format),
  );
  const groups = [...votes.values()].flatMap((group) =>
    group[0] ? { ...group[0].format, notes: group.map(({ note }) => note) } : [],
  );
  const plausible = groups.filter((group) => isPlausible(group, dailyFolder));
  // From the 10th of a month, names also fit `YYYY-MM-D`, which would pass for a new series.
  const explained = new Set<DatedNote>();
  return rankSeries(plausible, today).filter(({ notes }) => {
    const { size } = explained;
    for (const note of notes) explained.add(note);
    return explained.size > size;
  });
}

/** Finds the series that follow a format, one for each folder, the likeliest first. */
export function findSeriesNamed(paths: string[], format: string, today: Day): Series[] {
  const readDay = compileDayNames(format);
  const depth = format.split('/').length;
  const dated = listDated(paths, (path) => readDay(path.split('/').slice(-depth).join('/')));
  const folders = groupBy(
    preferring(dated, ({ path }) => mayBeDaily(path)),
    ({ path }) => path.split('/').slice(0, -depth).join('/'),
  );
  const naming = { format, hasSlugs: false, hasWords: false };
  const groups = [...folders].map(([folder, notes]) => ({ ...naming, folder, notes }));
  return rankSeries(groups, today);
}

/** Lists the notes that `readDay` finds a day for, the latest first. */
export const listDated = (
  paths: string[],
  readDay: (path: string) => Day | undefined,
): DatedNote[] =>
  paths
    .flatMap((path) => {
      const day = readDay(path);
      return day ? { path, day } : [];
    })
    .sort((a, b) => compareDays(b.day, a.day));

/** An archive holds more days than the folder in use, and is never where today's note goes. */
export function mayBeDaily(path: string, dailyFolder = ''): boolean {
  const rest = dailyFolder && isWithin(path, dailyFolder) ? path.slice(dailyFolder.length) : path;
  return (
    !isArchived(findParentFolder(rest)) && !NOT_DAILY.test(rest.replace(/\d{4}.*|\d[^/]*$/, ''))
  );
}

/** Says whether this format names a note by its date and nothing else. */
export const isDateAlone = (format: string): boolean => !/(?:\[\p{L}{2}|\d)[^/]*$/u.test(format);

export const isNamedDaily = ({ folder, format }: Pick<PathFormat, 'folder' | 'format'>): boolean =>
  DAILY.test(folder + format);

/** Lists the notes' days up to today, the latest first. A note that was made ahead shows no habit. */
export const listDaysUpTo = (notes: DatedNote[], today: Day): Day[] =>
  [...new Set(notes.map(({ day }) => day))].filter((day) => day <= today);

type Group = Omit<Series, 'score'>;

/** A name that is more than a date may be a meeting's or a post's, so its series needs more evidence. */
function isPlausible({ folder, format, hasWords, notes }: Group, dailyFolder?: string): boolean {
  if (!hasWords) return true;
  const isDailyFolder = folder === dailyFolder;
  if (NOT_DAILY.test(isDailyFolder ? format : folder + format)) return false;
  const days = new Set(notes.map(({ day }) => day)).size;
  return isDailyFolder || DAILY.test(folder) || (days >= 5 && days >= notes.length * 0.8);
}

function rankSeries(groups: Group[], today: Day): Series[] {
  const newest = groups
    .flatMap(({ notes }) => listDaysUpTo(notes, today)[0] ?? [])
    .reduce((latest, day) => (day > latest ? day : latest), '');
  return groups
    .map((group) => ({ ...group, score: scoreSeries(group, newest, today) }))
    .sort((a, b) => b.score - a.score);
}

/**
 * Each day is one vote, or a day's meetings would outvote its own note. All future notes together
 * are less than one.
 */
function scoreSeries(group: Group, newest: Day, today: Day): number {
  const days = listDaysUpTo(group.notes, today);
  const ahead = group.notes.filter(({ day }) => day > today).length;
  const votes = days.reduce(
    (sum, day) => sum + (daysBetween(day, newest) <= RECENT_DAYS ? 1 : 0.1),
    ahead / (ahead + 0.75),
  );
  const factors = [
    isNamedDaily(group) && 3,
    group.hasWords && 0.4,
    group.hasSlugs && 0.9,
    days[0] === newest && 1.5,
  ];
  return factors.reduce<number>((score, factor) => score * (factor || 1), votes);
}
