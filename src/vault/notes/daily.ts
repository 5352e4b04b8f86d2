import { existsSync } from 'node:fs';
import type { DailyNote } from '../../core/answers';
import { compareDays, isDay, type Day } from '../../core/day';
import { datesInPath } from '../../core/named-dates';
import { noteName } from '../../core/words';
import { folded, isWithin, joinPath } from '../../disk/paths';
import { formatDay } from '../../markdown/dates/locales';
import type { Layout } from '../settings/layouts';
import { inferPathFormats, isDateAlone } from '../settings/layouts/series';
import type { ScanCache } from './cache';
import { dayReader, listShallowerFormats, localeOf, withCapitals } from '../files/daily-names';
import type { Files } from '../files/files';
import { listNotes, type Lister, type Listing } from '../files/listing';
import { dayOfPeriod, periodNames } from './periods';
import { isSameList } from '../files/same';

/** Enough notes to include a Sunday, the day on which locales number their weeks differently. */
const LOCALE_SAMPLE = 30;

/** Which notes of a vault are daily notes, and of which day. */
export class DailyNotes {
  readonly days: ReadonlyMap<string, Day>;
  private readonly paths: string[];
  private readonly absent = new Map<Day, string>();
  private knownLocale: string | undefined;

  private constructor(
    private readonly files: Files,
    private readonly layout: Layout,
    readonly listing: Listing,
    private readonly cache: ScanCache,
    private readonly today: Day,
  ) {
    const paths = (this.paths = listing.notes.concat([...listing.links]));
    const pattern = JSON.stringify([
      layout.dailyFolder,
      layout.dailyFormat,
      layout.hasSlugs,
      layout.period && today,
    ]);
    if (cache.dailyNames?.pattern !== pattern || !isSameList(cache.dailyNames.paths, paths))
      cache.dailyNames = { pattern, paths, days: this.daysOf(paths) };
    this.days = withFormerNotes(cache.dailyNames.days, layout);
    for (const [path, day] of this.daysOf(listing.absent)) this.absent.set(day, path);
  }

  static async list(lister: Lister, layout: Layout, today: Day): Promise<DailyNotes> {
    const depth = layout.dailyFormat.split('/').length - 1;
    const listing = await listNotes(lister, layout.dailyFolder, depth, { entersDated: true });
    return new DailyNotes(lister.files, layout, listing, lister.cache, today);
  }

  /** What is wrong with the daily folder or a note in it. If that is the root, only dated names count. */
  get problems(): Listing['problems'] {
    const { problems } = this.listing;
    return this.layout.dailyFolder ? problems : problems.filter(({ path }) => /\d\d/.test(path));
  }

  /** The language and week rule that the latest notes were named in. */
  get locale(): string {
    this.knownLocale ??= localeOf(
      this.layout.dailyFormat,
      [...this.days]
        .sort(([, a], [, b]) => compareDays(a, b))
        .slice(-LOCALE_SAMPLE)
        .map(([path, day]) => ({ name: this.nameOf(path).replace(/\.\w+$/, ''), day })),
    );
    return this.knownLocale;
  }

  /** The day's note, or where it would be created. */
  of(day: Day): DailyNote {
    const { journal } = this.layout;
    if (journal) return { path: journal, exists: true };
    const found: string[] = [];
    for (const [path, itsDay] of this.days) if (itsDay === day) found.push(path);
    if (found.length === 1 && found[0]) return { path: found[0], exists: true };

    const usual = this.files.spell(joinPath(this.layout.dailyFolder, `${this.nameFor(day)}.md`));
    const path =
      found.find((each) => each === usual) ??
      found.sort((a, b) => a.length - b.length)[0] ??
      this.absent.get(day) ??
      usual;
    return { path, exists: existsSync(this.files.absolute(path)) };
  }

  /** The day whose note this path is, or would be once it was created. */
  dayFor(path: string): Day | undefined {
    if (this.days.has(path) || this.paths.includes(path)) return this.days.get(path);
    const { journal, dailyFolder } = this.layout;
    if (journal || !isWithin(path, dailyFolder)) return undefined;
    return this.daysOf([...this.paths, path]).get(path);
  }

  private nameFor(day: Day): string {
    const { dailyFormat, period, isGuessed } = this.layout;
    const format = (each: Day): string => formatDay(each, dailyFormat, period ? 'en' : this.locale);
    const hasCapitals =
      isGuessed &&
      withCapitals(format(day)) !== format(day) &&
      [...this.days].some(([path, each]) =>
        this.nameOf(path)
          .normalize()
          .startsWith(withCapitals(format(each))),
      );
    return hasCapitals ? withCapitals(format(day)) : format(day);
  }

  isNotDownloaded(day: Day): boolean {
    return this.absent.has(day);
  }

  /** The latest earlier note. On the same day, one with a longer name, such as a weekly review, is preferred. */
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

  private daysOf(paths: string[]): Map<string, Day> {
    const days = new Map<string, Day>();
    if (paths.length === 0) return days;
    const { dailyFormat, hasSlugs, period } = this.layout;
    const names = period && periodNames(dailyFormat, this.today, this.cache);
    const dayOfPeriodNamed = (name: string): Day | undefined => {
      const range = names?.get(folded(name.replace(/\.\w+$/, '')));
      return range && dayOfPeriod(range, this.today);
    };
    const dayOf = period ? dayOfPeriodNamed : dayReader(dailyFormat, hasSlugs);
    const others: string[] = [];
    for (const path of paths) {
      const day = dayOf(this.nameOf(path));
      if (day) days.set(path, day);
      else others.push(path);
    }
    if (!period) this.addStrays(others, days);
    return days;
  }

  /** A note of the daily folder that is named by its date alone is that day's, in any format, unless the day has one. */
  private addStrays(paths: string[], days: Map<string, Day>): void {
    if (paths.length === 0) return;
    const taken = new Set(days.values());
    const readers = [
      ...listShallowerFormats(this.layout.dailyFormat).map((each) => dayReader(each)),
      readBareDate,
    ];
    for (const path of paths) {
      const name = this.nameOf(path);
      const day = readers.reduce<Day | undefined>((found, read) => found ?? read(name), undefined);
      if (!day || taken.has(day)) continue;
      days.set(path, day);
      taken.add(day);
    }
  }

  private nameOf(path: string): string {
    const { dailyFolder } = this.layout;
    return dailyFolder ? path.slice(dailyFolder.length + 1) : path;
  }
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
