import { existsSync } from 'node:fs';
import type { DailyNote } from '../../core/answers';
import { isDay, type Day } from '../../core/day';
import { noteName } from '../../core/words';
import { formatDay } from '../../markdown/locales';
import type { Files } from './files';
import type { Layout } from './layouts';
import { MOST_NOTES, listNotes, type Listing } from './listing';
import { dayReader, localeOf } from './naming';
import { joinPath } from './paths';
import type { Skip } from './skip';

/** Enough to hold a Sunday or two, which is where the week rules part. */
const LOCALE_SAMPLE = 30;

let known:
  | { pattern: string; read: (name: string) => Day | undefined; days: Map<string, Day | null> }
  | undefined;

/** Which notes of a vault are daily notes, and of which day. */
export class DailyNotes {
  readonly days = new Map<string, Day>();
  private readonly absent = new Map<Day, string>();
  private knownLocale: string | undefined;

  private constructor(
    private readonly files: Files,
    private readonly layout: Layout,
    readonly listing: Listing,
  ) {
    const dayOf = this.dayReader();
    for (const path of [...listing.notes, ...listing.links]) {
      const day = dayOf(path);
      if (day) this.days.set(path, day);
    }
    for (const path of listing.absent) {
      const day = dayOf(path);
      if (day) this.absent.set(day, path);
    }
  }

  static async list(files: Files, skip: Skip, layout: Layout): Promise<DailyNotes> {
    const depth = layout.dailyFormat.split('/').length - 1;
    return new DailyNotes(files, layout, await listNotes(files, skip, layout.dailyFolder, depth));
  }

  /** What is wrong with the daily folder or a note in it. The vault's root holds much else besides. */
  get problems(): Listing['problems'] {
    const { problems } = this.listing;
    return this.layout.dailyFolder ? problems : problems.filter(({ path }) => /\d\d/.test(path));
  }

  /** The language and week rule that the latest notes were named in. */
  get locale(): string {
    this.knownLocale ??= localeOf(
      this.layout.dailyFormat,
      [...this.days]
        .sort(([, a], [, b]) => (a < b ? -1 : 1))
        .slice(-LOCALE_SAMPLE)
        .map(([path, day]) => ({ name: this.nameOf(path).replace(/\.\w+$/, ''), day })),
    );
    return this.knownLocale;
  }

  /** The day's note, or where it would be created. */
  of(day: Day): DailyNote {
    const found: string[] = [];
    for (const [path, itsDay] of this.days) if (itsDay === day) found.push(path);
    if (found.length === 1 && found[0]) return { path: found[0], exists: true };

    const { dailyFolder, dailyFormat } = this.layout;
    const usual = this.files.spell(
      joinPath(dailyFolder, `${formatDay(day, dailyFormat, this.locale)}.md`),
    );
    const path = found.find((each) => each === usual) ?? found[0] ?? this.absent.get(day) ?? usual;
    return { path, exists: existsSync(this.files.absolute(path)) };
  }

  isNotDownloaded(day: Day): boolean {
    return this.absent.has(day);
  }

  /** The latest earlier note. One with more to its name, such as a weekly review, wins its day. */
  before(today: Day): string | undefined {
    let latest: { path: string; day: Day; isDaily: boolean } | undefined;
    for (const path of [...this.listing.notes, ...this.listing.links]) {
      const daily = this.days.get(path);
      const day = daily ?? noteName(path).slice(0, 10);
      if (day >= today || (!daily && !isDay(day))) continue;
      const isLater =
        !latest || day > latest.day || (day === latest.day && latest.isDaily && !daily);
      if (isLater) latest = { path, day, isDaily: daily !== undefined };
    }
    return latest?.path;
  }

  /** Years of daily notes have the same names on every request, so each is only worked out once. */
  private dayReader(): (path: string) => Day | undefined {
    const { dailyFolder, dailyFormat } = this.layout;
    const pattern = `${dailyFolder}\n${dailyFormat}`;
    if (known?.pattern !== pattern || known.days.size > MOST_NOTES)
      known = { pattern, read: dayReader(dailyFormat), days: new Map() };
    const { read, days } = known;
    return (path) => {
      let day = days.get(path);
      if (day === undefined) days.set(path, (day = read(this.nameOf(path)) ?? null));
      return day ?? undefined;
    };
  }

  private nameOf(path: string): string {
    const { dailyFolder } = this.layout;
    return dailyFolder ? path.slice(dailyFolder.length + 1) : path;
  }
}
