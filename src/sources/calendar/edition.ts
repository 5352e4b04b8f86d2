import type { Timekeeping } from '../../core/clock';
import type { DayRange } from '../../core/day';
import type { FoundEvents } from '../../core/events';
import { refuseOnFailure } from '../../core/failures';
import { once } from '../../core/once';
import { RecentMap } from '../../core/recent-map';
import { nameBuild } from '../../disk/cache';
import { digest } from '../../disk/digest';
import { parseCalendar, type ParsedCalendar } from './ics';
import type { CalendarStore } from './store';

/** The events of this many ranges of days are kept. */
const KEPT_ANSWERS = 12;

/** Google stamps every event with the time of the download, which is no change to the calendar. */
export const computeVersion = (text: string): string => digest(text.replace(/\nDTSTAMP:\w+/g, ''));

/**
 * An edition is one text of a calendar. It is parsed only for days that no process has yet worked
 * out from the same text.
 */
export class Edition {
  private readonly answers = new RecentMap<string, FoundEvents>(KEPT_ANSWERS);

  constructor(
    readonly version: string,
    private readonly text: string,
    private readonly email: string | undefined,
    private readonly store: CalendarStore,
  ) {}

  private readonly parse = once((): ParsedCalendar =>
    refuseOnFailure(
      'malformed',
      (cause) => `cannot be used. ${cause}`,
      () => parseCalendar(this.text, { email: this.email }),
    ),
  );

  /** This is the name that the calendar gives itself, which a stranger may have written. */
  get title(): string | undefined {
    return /\nX-WR-CALNAME:(.{1,60})/.exec(this.text)?.[1];
  }

  /** Refuses a text that is no calendar. */
  check(): this {
    this.recall();
    if (this.answers.size === 0) this.parse();
    return this;
  }

  listEvents(days: DayRange, timekeeping: Timekeeping): FoundEvents {
    const { timeZone = findSystemZone(), dayStartsAt } = timekeeping;
    const key = digest(JSON.stringify([days.first, days.last, timeZone, dayStartsAt, this.email]));
    if (!this.answers.has(key)) this.recall();
    const known = this.answers.get(key);
    if (known) return known;
    const found = this.parse().listEvents(days, timekeeping);
    const answers = [...this.answers.set(key, found)];
    this.store.write('days', { version: this.version, build: nameBuild(), answers });
    return found;
  }

  private recall(): void {
    const stored = this.store.read('days');
    if (stored?.version !== this.version || stored.build !== nameBuild()) return;
    for (const [key, found] of stored.answers) this.answers.set(key, found);
  }
}

const findSystemZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;
