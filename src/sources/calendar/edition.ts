import { findSystemZone, type Timekeeping } from '../../core/clock';
import type { DayRange } from '../../core/day';
import { refuseOnFailure } from '../../core/failures';
import { once } from '../../core/once';
import { RecentMap } from '../../core/recent-map';
import { digest } from '../../disk/digest';
import type { FoundEvents } from '../contract/source';
import { parseCalendar, type ParsedCalendar } from './ics';
import { KEPT_RANGES, type CalendarStore } from './store';

/** Google stamps every event with the time of the download, which is no change to the calendar. */
export const computeVersion = (text: string): string => digest(text.replace(/\nDTSTAMP:\w+/g, ''));

/**
 * An edition is one text of a calendar. It is parsed only for days that no process has yet worked
 * out from the same text.
 */
export class Edition {
  private readonly answers = new RecentMap<string, FoundEvents>(KEPT_RANGES);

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
    const { version, store } = this;
    if (store.read('sound')?.version === version) return this;
    this.parse();
    store.write('sound', { version });
    return this;
  }

  listEvents(days: DayRange, timekeeping: Timekeeping): FoundEvents {
    const { version, email, store } = this;
    const { timeZone = findSystemZone(), dayStartsAt } = timekeeping;
    const key = JSON.stringify([version, email, days.first, days.last, timeZone, dayStartsAt]);
    const known = this.answers.get(key) ?? store.readDays(key);
    const found = known ?? this.parse().listEvents(days, timekeeping);
    if (!known) store.writeDays(key, found);
    this.answers.set(key, found);
    return found;
  }
}
