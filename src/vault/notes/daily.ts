import { existsSync } from 'node:fs';
import type { DailyNote } from '../../core/answers';
import { compareDays, isDay, type Day, type DayRange } from '../../core/day';
import { datesInPath } from '../../markdown/dates/named-dates';
import { noteName } from '../../core/words';
import { folded, isWithin, joinPath } from '../../disk/paths';
import { formatDay } from '../../markdown/dates/locales';
import type { Layout } from '../settings/layouts';
import { inferPathFormats, isDateAlone } from '../settings/layouts/series';
import type { ScanCache } from './cache';
import {
  compileDayNames,
  listShallowerFormats,
  inferLocale,
  withCapitals,
} from '../files/daily-names';
import type { Files } from '../files/files';
import { listNotes, type Lister, type Listing } from '../files/listing';
import { dayOfPeriod, listPeriodNames } from './periods';

/** This many notes include a Sunday, the day on which locales number their weeks differently. */
const LOCALE_SAMPLE = 30;

/** DailyNotes says which notes of a vault are daily notes, and of which day. */
export class DailyNotes {
  readonly days: ReadonlyMap<string, Day>;
  private readonly paths: string[];
  private readonly absent = new Map<Day, string>();
  private readonly naming: Naming;
  private knownLocale: string | undefined;

  private constructor(
    private readonly files: Files,
    private readonly layout: Layout,
    readonly listing: Listing,
    cache: ScanCache,
    today: Day,
  ) {
    const { dailyFolder, dailyFormat, hasSlugs, period } = layout;
    const periods = period && listPeriodNames(dailyFormat, today, cache);
    this.naming = [dailyFolder, dailyFormat, hasSlugs, periods, today];
    const paths = (this.paths = listing.notes.concat([...listing.links]));
    this.days = withFormerNotes(cache.keep(readDays, paths, ...this.naming), layout);
    for (const [path, day] of readDays(listing.absent, ...this.naming)) this.absent.set(day, path);
  }

  static async list(
    lister: Lister & { cache: ScanCache },
    layout: Layout,
    today: Day,
  ): Promise<DailyNotes> {
    const depth = layout.dailyFormat.split('/').length - 1;
    const listing = await listNotes(lister, layout.dailyFolder, depth, { entersDated: true });
    return new DailyNotes(lister.files, layout, listing, lister.cache, today);
  }

  /**
   * Lists what is wrong with the daily folder or a note in it. If that folder is the vault's root,
   * only dated names count.
   */
  get problems(): Listing['problems'] {
    const { problems } = this.listing;
    return this.layout.dailyFolder ? problems : problems.filter(({ path }) => /\d\d/.test(path));
  }

  /** The locale is the language and week rule that the latest notes were named in. */
  get locale(): string {
    this.knownLocale ??= inferLocale(
      this.layout.dailyFormat,
      [...this.days]
        .sort(([, a], [, b]) => compareDays(a, b))
        .slice(-LOCALE_SAMPLE)
        .map(([path, day]) => ({
          name: nameWithin(this.layout.dailyFolder, path).replace(/\.\w+$/, ''),
          day,
        })),
    );
    return this.knownLocale;
  }

  /** Finds the day's note, or where that note would be created. */
  findNote(day: Day): DailyNote {
    const { journal } = this.layout;
    if (journal) return { path: journal, exists: true };
    const found: string[] = [];
    for (const [path, itsDay] of this.days) if (itsDay === day) found.push(path);
    if (found.length === 1 && found[0]) return { path: found[0], exists: true };

    const usual = this.files.spell(joinPath(this.layout.dailyFolder, `${this.formatName(day)}.md`));
    const path =
      found.find((each) => each === usual) ??
      found.sort((a, b) => a.length - b.length)[0] ??
      this.absent.get(day) ??
      usual;
    return { path, exists: existsSync(this.files.absolute(path)) };
  }

  /** Finds the day whose note this path is, or would be once the note was created. */
  findDay(path: string): Day | undefined {
    if (this.days.has(path) || this.paths.includes(path)) return this.days.get(path);
    const { journal, dailyFolder } = this.layout;
    if (journal || !isWithin(path, dailyFolder)) return undefined;
    return readDays([...this.paths, path], ...this.naming).get(path);
  }

  private formatName(day: Day): string {
    const { dailyFormat, period, isGuessed } = this.layout;
    const format = (each: Day): string => formatDay(each, dailyFormat, period ? 'en' : this.locale);
    const hasCapitals =
      isGuessed &&
      withCapitals(format(day)) !== format(day) &&
      [...this.days].some(([path, each]) =>
        nameWithin(this.layout.dailyFolder, path)
          .normalize()
          .startsWith(withCapitals(format(each))),
      );
    return hasCapitals ? withCapitals(format(day)) : format(day);
  }

  isNotDownloaded(day: Day): boolean {
    return this.absent.has(day);
  }

  /**
   * Finds the latest earlier note. On the same day, a note with a longer name, such as a weekly
   * review, is preferred.
   */
  before(today: Day): string | undefined {
    let latest: { path: string; day: Day; isDaily: boolean } | undefined;
    const former = this.layout.formerNotes?.map(({ path }) => path) ?? [];
    for (const path of this.paths.concat(former)) {
      const daily = this.days.get(path);
      const day = daily ?? noteName(path).slice(0, 10);
      if (day >= today || (!daily && !isDay(day))) continue;
      const isLater =
        !latest || day > latest.day || (day === latest.day && latest.isDaily && !daily);
      if (isLater) latest = { path, day, isDaily: daily !== undefined };
    }
    return latest?.path;
  }
}

/**
 * A naming is how a vault names its daily notes. With `periods`, the notes of weeks or months stand
 * in for them.
 */
type Naming = [
  folder: string,
  format: string,
  hasSlugs: boolean | undefined,
  periods: Map<string, DayRange> | undefined,
  today: Day,
];

const nameWithin = (folder: string, path: string): string =>
  folder ? path.slice(folder.length + 1) : path;

function readDays(
  paths: string[],
  ...[folder, format, hasSlugs, periods, today]: Naming
): Map<string, Day> {
  const days = new Map<string, Day>();
  if (paths.length === 0) return days;
  const readPeriod = (name: string): Day | undefined => {
    const range = periods?.get(folded(name.replace(/\.\w+$/, '')));
    return range && dayOfPeriod(range, today);
  };
  const readDay = periods ? readPeriod : compileDayNames(format, hasSlugs);
  const strays: string[] = [];
  for (const path of paths) {
    const day = readDay(nameWithin(folder, path));
    if (day) days.set(path, day);
    else if (!periods) strays.push(path);
  }
  if (strays.length === 0) return days;
  // A note of the daily folder that is named by its date alone is that day's, in any format, unless the day has one.
  const taken = new Set(days.values());
  const readers = [
    ...listShallowerFormats(format).map((each) => compileDayNames(each)),
    readBareDate,
  ];
  for (const path of strays) {
    const name = nameWithin(folder, path);
    const day = readers.reduce<Day | undefined>((found, read) => found ?? read(name), undefined);
    if (!day || taken.has(day)) continue;
    days.set(path, day);
    taken.add(day);
  }
  return days;
}

function readBareDate(name: string): Day | undefined {
  const [date, rival] = datesInPath(name);
  if (!date || (rival && rival.day !== date.day)) return undefined;
  const [format] = inferPathFormats({ path: name, ...date });
  return format?.folder === '' && isDateAlone(format.format) ? date.day : undefined;
}

/** The notes from before a move are still their days' notes, so that their open tasks are carried over. */
function withFormerNotes(
  days: ReadonlyMap<string, Day>,
  { formerNotes = [] }: Layout,
): ReadonlyMap<string, Day> {
  if (formerNotes.length === 0) return days;
  const taken = new Set(days.values());
  const former = formerNotes.filter(({ day }) => !taken.has(day));
  return new Map([...former.map(({ path, day }) => [path, day] as const), ...days]);
}
