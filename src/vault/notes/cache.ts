import type { Day, DayRange } from '../../core/day';
import type { ProjectNote } from '../../core/drift';
import type { Wording } from '../../core/wording';
import { RecentMap } from '../../core/recent-map';
import type { Entry } from '../../markdown/tasks/entry';
import type { Heading } from '../../markdown/outline/outline';
import type { Syntax } from '../../markdown/fields/syntax';
import type { Series } from '../settings/layouts/series';
import { Notes, type Note } from './notes';

/** The work that one scan of a vault saves the next. Each part is checked against the disk before use. */
export class ScanCache {
  /** Each folder's paths, as its last listing had them. */
  readonly paths = new Map<string, string[]>();
  /** Years of daily notes have the same names on nearly every request. */
  dailyNames: { pattern: string; paths: string[]; days: Map<string, Day> } | undefined;
  /** The same names fall into the same series. */
  readonly series = new RecentMap<string, { paths: string[]; series: Series[] }>(4);
  /** The same notes have the same order, and the same conflict copies among them. */
  ordered: { found: Note[]; notes: Note[]; copies: Set<Note> } | undefined;
  /** The days that each weekly or monthly name covers, around one day. */
  readonly periods = new RecentMap<string, Map<string, DayRange>>(4);
  readonly projects = new WeakMap<Note, ProjectNote>();
  readonly wordings = new WeakMap<Entry, Wording>();
  readonly headings = new WeakMap<Note, Heading[]>();
  private notes: Notes | undefined;
  private ignoresIndex = false;

  constructor(
    private readonly root: string,
    private readonly lastWritten: (path: string) => Buffer | undefined,
    private readonly stateFolder: string,
  ) {}

  /** The parsed notes, which a change of syntax outdates. */
  notesFor(syntax: Syntax): Notes {
    if (!this.notes?.suits(syntax))
      this.notes = new Notes(this.root, syntax, this.lastWritten, this.stateFolder);
    if (this.ignoresIndex) this.notes.index.ignore();
    return this.notes;
  }

  /** By the settings of the last scan, if there has been one. */
  parse(path: string, day: Day | undefined, text: string): Note | undefined {
    return this.notes?.parse(Buffer.from(text), path, day, 0, false);
  }

  forgetNotes(): void {
    this.notes = undefined;
    this.ignoresIndex = true;
  }
}
