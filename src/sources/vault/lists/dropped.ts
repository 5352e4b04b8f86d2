// People who copy their list from day to day give a task up by deleting it from the newest copy.
import type { Day } from '../../../core/day';
import { noteDayOf, type NoteEntry } from '../scanning/notes';
import { countCopies, type DailyTasks, type DayList } from './daily-tasks';

/** The task's own earlier copies and the tasks that went on without it must come to this many, with one of each at least. */
const ENOUGH_SIGNS = 4;

interface Continuation {
  list: DayList;
  copies: number;
}

export class DroppedTasks {
  private readonly continuations = new Map<Day, Continuation | undefined>();

  constructor(
    private readonly days: DailyTasks,
    private readonly today: Day,
  ) {}

  /** The day to which a task's list was copied without it, if the task had been copied with that list before. */
  findDay(line: NoteEntry): Day | undefined {
    const { name, status } = line.entry;
    const day = noteDayOf(line);
    if (!day || status !== 'open') return undefined;
    if (!this.continuations.has(day)) this.continuations.set(day, this.findContinuation(day));
    const next = this.continuations.get(day);
    if (!next || next.list.names.has(name)) return undefined;
    return this.wasCopied(name, day, Math.max(1, ENOUGH_SIGNS - next.copies))
      ? next.list.day
      : undefined;
  }

  private findContinuation(day: Day): Continuation | undefined {
    const earlier = this.days.read(day);
    const list = earlier && this.days.findNear(day, 1, (later) => countCopies(earlier, later) > 0);
    if (!list) return undefined;
    const copies = countCopies(earlier, list);
    // Today's note may be half written, so it counts only once most of the list is there.
    const isUnfinished = list.day === this.today && copies * 2 <= earlier.openNames.size;
    return isUnfinished ? undefined : { list, copies };
  }

  private wasCopied(name: string, day: Day, times: number): boolean {
    if (times === 0) return true;
    const source = this.days.findNear(day, -1, ({ names }) => names.has(name));
    return source?.openNames.has(name) === true && this.wasCopied(name, source.day, times - 1);
  }
}
