// Each day's tasks, for the rules that compare one day's list with another's.
import { groupBy } from '../../../core/collections';
import { addDays, hasCome, type Day } from '../../../core/day';
import { once } from '../../../core/once';
import { isTask, isWork } from '../../../markdown/entry';
import { noteDayOf, type NoteEntry } from '../scanning/notes';
import type { Contents } from './contents';

const LONGEST_GAP_DAYS = 7;

/** One day's tasks, without the habits, which the template repeats whether or not anything is carried over. */
export interface DayList {
  day: Day;
  lines: NoteEntry[];
  names: Set<string>;
  openNames: Set<string>;
}

export class DailyTasks {
  private readonly linesByDay: () => Map<Day, NoteEntry[]>;
  private readonly lists = new Map<Day, DayList | undefined>();

  constructor(
    private readonly contents: Pick<Contents, 'notes' | 'syntax' | 'isHabit'>,
    private readonly today: Day,
  ) {
    const { notes, syntax } = contents;
    this.linesByDay = once(() =>
      groupBy(
        notes
          .filter(({ day, path }) => day ?? path === syntax.journal)
          .flatMap((note) => note.entries.map((entry) => ({ note, entry }))),
        (line) => noteDayOf(line) ?? '',
      ),
    );
  }

  /** Undefined for a day that has no tasks, or is still to come. */
  read(day: Day): DayList | undefined {
    if (!this.lists.has(day)) {
      const lines = (hasCome(day, this.today) ? this.linesByDay().get(day) : undefined)?.filter(
        ({ entry }) => isTask(entry) && !entry.isMarker && !this.contents.isHabit(entry, day),
      );
      this.lists.set(day, lines?.length ? toList(day, lines) : undefined);
    }
    return this.lists.get(day);
  }

  /** The nearest list that passes the test, in the week after a day or, with a `step` of -1, before it. */
  findNear(day: Day, step: 1 | -1, test: (list: DayList) => boolean): DayList | undefined {
    for (let gap = 1; gap <= LONGEST_GAP_DAYS; gap++) {
      const list = this.read(addDays(day, gap * step));
      if (list && test(list)) return list;
    }
    return undefined;
  }
}

/** How many of a day's open tasks are in a later list, word for word. */
export const countCopies = (earlier: DayList, later: DayList): number =>
  [...earlier.openNames].filter((name) => later.names.has(name)).length;

const collectNames = (lines: NoteEntry[]): Set<string> =>
  new Set(lines.map(({ entry }) => entry.name));

const toList = (day: Day, lines: NoteEntry[]): DayList => ({
  day,
  lines,
  names: collectNames(lines),
  openNames: collectNames(lines.filter(({ entry }) => isWork(entry))),
});
