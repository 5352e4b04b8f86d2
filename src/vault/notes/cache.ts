import { getOrMake } from '../../core/collections';
import type { Day, DayRange } from '../../core/day';
import type { ProjectNote } from '../../core/drift';
import { RecentMap } from '../../core/recent-map';
import type { Wording } from '../../core/wording';
import { toFingerprint, type Syntax } from '../../markdown/fields/syntax';
import type { Heading } from '../../markdown/outline/outline';
import type { Entry } from '../../markdown/tasks/entry';
import { keepLast } from '../files/same';
import type { Series } from '../settings/layouts/series';
import type { Note } from './note';
import { NoteCache, type VaultPlace } from './note-cache';

/**
 * The scan cache holds the work that one scan of a vault saves the next. Each part is checked
 * against the disk before use.
 */
export class ScanCache {
  readonly paths = new Map<string, string[]>();
  /** The same names fall into the same series, so a search for the daily notes need not be repeated. */
  readonly series = new RecentMap<string, { paths: string[]; series: Series[] }>(4);
  /** These are the days that each weekly or monthly name covers, around one day. */
  readonly periods = new RecentMap<string, Map<string, DayRange>>(4);
  readonly projects = new WeakMap<Note, ProjectNote>();
  readonly wordings = new WeakMap<Entry, Wording>();
  readonly headings = new WeakMap<Note, Heading[]>();
  private readonly makers = new Map<unknown, unknown>();
  private notes: NoteCache | undefined;
  private usesIndex = true;

  constructor(private readonly place: VaultPlace) {}

  /** Returns the parsed notes, which a change of syntax outdates. */
  getNotes(syntax: Syntax): NoteCache {
    const fingerprint = toFingerprint(syntax);
    if (this.notes?.fingerprint !== fingerprint)
      this.notes = new NoteCache(this.place, syntax, fingerprint, this.usesIndex);
    return this.notes;
  }

  /** Calls `make`, or returns what that gave an earlier scan for the same arguments. */
  keep<Given extends unknown[], Value>(make: (...given: Given) => Value, ...given: Given): Value {
    return (getOrMake(this.makers, make, () => keepLast(make)) as typeof make)(...given);
  }

  /** Parses a text by the settings of the last scan, if there has been one. */
  parse(path: string, day: Day | undefined, text: string): Note | undefined {
    return this.notes?.parse(Buffer.from(text), path, day, 0, false);
  }

  /** Forgets the index too, since Refresh trusts no earlier read. */
  forgetNotes(): void {
    this.notes = undefined;
    this.usesIndex = false;
  }
}
