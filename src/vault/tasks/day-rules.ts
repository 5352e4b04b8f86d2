import { addDays, type Day } from '../../core/day';
import { once } from '../../core/once';
import { isOpen } from '../../core/task';
import type { Entry } from '../../markdown/tasks/entry';
import type { Note, NoteEntry } from '../notes/note';
import { compilePeriods } from '../notes/periods';
import type { Period } from '../settings/layouts/detector';
import type { NoteSet } from './note-set';
import { Copies } from './copies';
import { Dependencies } from './dependencies';
import type { Hold } from './holds';
import type { Ask } from './kept';
import { NoteJudge, type Surroundings, type Verdict } from './left-out';
import { Occurrences } from './occurrences';
import { findLastDoneDays } from './repeats';

/** An undated task is carried over from the daily note of this day, and from no earlier one. */
export const findOldestCarried = ({ carryOverDays }: { carryOverDays: number }, today: Day): Day =>
  addDays(today, -carryOverDays);

/**
 * The day's rules say how the notes of a vault bear on each other on one day. Each part is built when it is first needed,
 * and looks only at the notes that can take part in it.
 */
export class DayRules<Contents extends NoteSet = NoteSet> implements Surroundings {
  readonly oldestCarried: Day;
  private readonly holdsByFile = new Map<Entry, Hold | undefined>();

  constructor(
    readonly contents: Contents,
    readonly today: Day,
  ) {
    this.oldestCarried = findOldestCarried(contents, today);
  }

  private readonly tiedNotes = once(() =>
    this.contents.notes.filter(({ summary }) => summary?.hasTies),
  );

  readonly copies = once(() => new Copies(this.contents, this.today));
  readonly occurrences = once(() => new Occurrences(this.tiedNotes()));
  readonly dependencies = once(
    () => new Dependencies(this.tiedNotes(), this.contents.isArchived, this.copies()),
  );
  readonly lastDoneDays = once(() =>
    findLastDoneDays(this.tiedNotes(), this.contents, this.copies()),
  );

  private readonly periods = once(() => compilePeriods(this.contents.layout, this.today));
  private readonly ask: Ask<DayRules> = (question) => question(this);

  /** Gives a verdict on each entry of a note, in order. */
  judge(note: Note): Verdict[] {
    return new NoteJudge(note, this.ask).judgeEntries();
  }

  /** Finds the first task of a note that can be done now. */
  findFirstTask(note: Note): Entry | undefined {
    const verdicts = this.judge(note);
    return note.entries.find((entry, index) => isOpen(entry) && !verdicts[index]?.reason);
  }

  /** Says whether a note is this week's or this month's. */
  findPeriod({ path, day }: Note): Period | undefined {
    return day ? undefined : this.periods()(path);
  }

  /** Whether another line is listed in the place of this one, or has finished its task. */
  isSuperseded(line: NoteEntry): boolean {
    return (
      this.copies().isSuperseded(line) ||
      this.dependencies().isFinishedElsewhere(line.entry) ||
      this.occurrences().findStandIn(line, this.today) !== undefined
    );
  }

  /** Finds what a task file's parent passes on. Each file is judged once, and parents that lead in a circle end the climb. */
  findHoldsAbove(entry: Entry): Hold | undefined {
    const { holdsByFile } = this;
    const unjudged: NoteEntry[] = [];
    let parent = this.dependencies().findParentFile(entry);
    while (parent && !holdsByFile.has(parent.entry)) {
      holdsByFile.set(parent.entry, undefined);
      unjudged.push(parent);
      parent = this.dependencies().findParentFile(parent.entry);
    }
    let holds = parent && holdsByFile.get(parent.entry);
    for (const { note, entry: file } of unjudged.reverse()) {
      holds = new NoteJudge(note, this.ask).judgeEntry(file, holds).passedOn;
      holdsByFile.set(file, holds);
    }
    return holds;
  }
}
