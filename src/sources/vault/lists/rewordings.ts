// People who carry their list over by hand often reword a task on the way.
import type { Day } from '../../../core/day';
import { isWork, parentOf, type Entry } from '../../../markdown/entry';
import { noteDayOf, type NoteEntry } from '../scanning/notes';
import type { Contents } from './contents';
import { countCopies, type DailyTasks } from './daily-tasks';
import { Subheadings } from './subheadings';
import { TitleIndex } from './title-index';

/** So many open tasks, copied word for word, show that a day's list was carried over. */
const ENOUGH_COPIES = 3;

/**
 * Which open tasks of daily notes were reworded as their list was carried over. This is weaker
 * evidence than `Copies` has, so it only keeps the older line out of the lists: no write follows it.
 */
export class Rewordings {
  private readonly pairs = new Map<Day, Map<Entry, NoteEntry>>();
  private readonly subheadings: Subheadings;

  constructor(
    { isHabit }: Pick<Contents, 'isHabit'>,
    private readonly days: DailyTasks,
    private readonly today: Day,
  ) {
    this.subheadings = new Subheadings(({ entry }) => entry.name, isHabit);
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
    const earlier = this.days.read(day);
    if (!earlier || earlier.openNames.size <= ENOUGH_COPIES) return pairs;
    const later = this.days.findNear(day, 1, (list) => countCopies(earlier, list) >= ENOUGH_COPIES);
    if (!later) return pairs;
    const missing = earlier.lines.filter(
      ({ entry }) => isWork(entry) && !later.names.has(entry.name),
    );
    if (missing.length === 0) return pairs;
    const added = later.lines.filter(({ entry }) => !earlier.names.has(entry.name));
    for (const [original, copy] of new TitleIndex(missing).pairWith(new TitleIndex(added)))
      if (this.haveOnePlace(original, copy)) pairs.set(original.entry, copy);
    return pairs;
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
