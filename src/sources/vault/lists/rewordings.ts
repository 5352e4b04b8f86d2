// People who carry their list over by hand often reword a task on the way.
import { groupBy } from '../../../core/collections';
import { addDays, hasCome, type Day } from '../../../core/day';
import { once } from '../../../core/once';
import { isTask, isWork, parentOf, type Entry } from '../../../markdown/entry';
import { noteDayOf, type NoteEntry } from '../scanning/notes';
import type { Contents } from './contents';
import { Subheadings } from './subheadings';
import { TitleIndex } from './title-index';

/** So many open tasks, copied word for word, show that a day's list was carried over. */
const ENOUGH_COPIES = 3;
const LONGEST_GAP_DAYS = 7;

/** One day's tasks, without the habits, which the template repeats whether or not anything is carried over. */
interface DayList {
  lines: NoteEntry[];
  names: Set<string>;
}

/**
 * Which open tasks of daily notes were reworded as their list was carried over. This is weaker
 * evidence than `Copies` has, so it only keeps the older line out of the lists: no write follows it.
 */
export class Rewordings {
  private readonly linesByDay: () => Map<Day, NoteEntry[]>;
  private readonly lists = new Map<Day, DayList | undefined>();
  private readonly pairs = new Map<Day, Map<Entry, NoteEntry>>();
  private readonly subheadings: Subheadings;

  constructor(
    private readonly contents: Pick<Contents, 'notes' | 'syntax' | 'isHabit'>,
    private readonly today: Day,
  ) {
    const { notes, syntax, isHabit } = contents;
    this.subheadings = new Subheadings(({ entry }) => entry.name, isHabit);
    this.linesByDay = once(() =>
      groupBy(
        notes
          .filter(({ day, path }) => day ?? path === syntax.journal)
          .flatMap((note) => note.entries.map((entry) => ({ note, entry }))),
        (line) => noteDayOf(line) ?? '',
      ),
    );
  }

  findCopy(original: NoteEntry): NoteEntry | undefined {
    const day = noteDayOf(original);
    if (!day || day >= this.today) return undefined;
    const pairs = this.pairs.get(day) ?? this.pairUp(day);
    this.pairs.set(day, pairs);
    return pairs.get(original.entry);
  }

  /** Only a task that is missing from the later list can be one that is new to it. */
  private pairUp(day: Day): Map<Entry, NoteEntry> {
    const pairs = new Map<Entry, NoteEntry>();
    const earlier = this.readList(day);
    const open = earlier?.lines.filter(({ entry }) => isWork(entry)) ?? [];
    const later = open.length > ENOUGH_COPIES && this.findContinuation(day, open);
    if (!earlier || !later) return pairs;
    const missing = open.filter(({ entry }) => !later.names.has(entry.name));
    if (missing.length === 0) return pairs;
    const added = later.lines.filter(({ entry }) => !earlier.names.has(entry.name));
    for (const [original, copy] of new TitleIndex(missing).pairWith(new TitleIndex(added)))
      if (this.haveOnePlace(original, copy)) pairs.set(original.entry, copy);
    return pairs;
  }

  /** The first later day to which these tasks were carried. */
  private findContinuation(day: Day, open: NoteEntry[]): DayList | undefined {
    const names = [...new Set(open.map(({ entry }) => entry.name))];
    for (let gap = 1; gap <= LONGEST_GAP_DAYS; gap++) {
      const later = this.readList(addDays(day, gap));
      if (later && names.filter((name) => later.names.has(name)).length >= ENOUGH_COPIES)
        return later;
    }
    return undefined;
  }

  private readList(day: Day): DayList | undefined {
    if (!this.lists.has(day)) {
      const lines = (hasCome(day, this.today) ? this.linesByDay().get(day) : undefined)?.filter(
        ({ entry }) => isTask(entry) && !entry.isMarker && !this.contents.isHabit(entry, day),
      );
      this.lists.set(day, lines && { lines, names: new Set(lines.map(({ entry }) => entry.name)) });
    }
    return this.lists.get(day);
  }

  private haveOnePlace(original: NoteEntry, copy: NoteEntry): boolean {
    const [before, after] = [original.entry, copy.entry];
    return (
      before.due === after.due &&
      before.scheduled === after.scheduled &&
      parentOf(original.note, before)?.name === parentOf(copy.note, after)?.name &&
      !this.subheadings.areApart(original, copy)
    );
  }
}
