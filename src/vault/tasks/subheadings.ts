// The sub-headings of two daily notes can say that lines with one title are two tasks.
import { getOrMake, groupBy } from '../../core/collections';
import { isWork } from '../../markdown/tasks/entry';
import { readMeaning, type HeadingMeaning } from '../../markdown/edit/heading-words';
import { getNoteDay, type Note, type NoteEntry } from '../notes/note';
import type { IsHabit } from './habits';

/** Tasks are rolled over to such headings, which say nothing about whose task a line is. */
const ROLL_OVER =
  /roll(?:ed)?[ -]?over|carr(?:y|ied)|yesterday|previous|left[ -]?over|unfinished|migrated|overdue/i;

/** Two clients may well have one or two tasks of the same title. */
const FEWEST_APPENDED = 3;

/** A part is what one day has under one sub-heading. */
interface Part {
  names: Set<string>;
  /** The open names leave out the habits, which the template puts there whether or not anything is rolled over. */
  openNames: string[];
  /** This map says, for each later part that was compared, whether an open task of this part is there too. */
  continuations: Map<Part, boolean>;
  /** This map says, for each later part that was compared, whether all open tasks of this part are there too. */
  wholeCopies: Map<Part, boolean>;
}

export class Subheadings {
  private readonly byNote = new Map<Note, Set<string>>();
  private readonly parts = new Map<Note, Map<string, Part>>();
  private readonly meanings = new Map<string, HeadingMeaning | ''>();

  constructor(
    private readonly identify: (line: NoteEntry) => string,
    private readonly isHabit: IsHabit,
  ) {}

  /**
   * Two lines are apart if each is under a sub-heading that both notes have and the other is not
   * under, unless the task moved.
   */
  areApart(earlier: NoteEntry, later: NoteEntry): boolean {
    const [before, after] = [this.listAbove(earlier), this.listAbove(later)];
    const [from, innerFrom] = before.filter(
      (name) => !after.includes(name) && this.listIn(later.note).has(name),
    );
    const [to, innerTo] = after.filter(
      (name) => !before.includes(name) && this.listIn(earlier.note).has(name),
    );
    if (from === undefined || to === undefined) return false;
    if (this.hasMoved(earlier, later, from, to) || this.wasAppended(earlier, later, from, to))
      return false;
    return (innerFrom !== undefined && innerTo !== undefined) || !this.isChangeOfPlan(from, to);
  }

  /** "Today" and "Tomorrow" say when a task is to be done, and not whose it is. */
  private isChangeOfPlan(...headings: string[]): boolean {
    const meanings = headings.map((name) =>
      getOrMake(this.meanings, name, () => readMeaning(name) ?? ''),
    );
    return meanings.includes('today') && meanings.includes('anotherTime');
  }

  /** A roll-over tool that is given no heading puts the whole list at the end of the note, under whichever is last. */
  private wasAppended(earlier: NoteEntry, later: NoteEntry, from: string, to: string): boolean {
    if (to !== later.note.subheadings.at(-1)) return false;
    if (this.findPart(later, from) ?? this.findPart(earlier, to)) return false;
    const [was, is] = [this.findPart(earlier, from), this.findPart(later, to)];
    if (!was || !is || was.openNames.length < FEWEST_APPENDED) return false;
    return getOrMake(was.wholeCopies, is, () => was.openNames.every((name) => is.names.has(name)));
  }

  /**
   * A task has moved if another open task stayed under the old heading and this one did not, and
   * the new heading had no namesake of its own.
   */
  private hasMoved(earlier: NoteEntry, later: NoteEntry, from: string, to: string): boolean {
    const [was, is] = [this.findPart(earlier, from), this.findPart(later, from)];
    if (!was || !is || is.names.has(this.identify(earlier))) return false;
    if (this.findPart(earlier, to)?.names.has(this.identify(later))) return false;
    return getOrMake(was.continuations, is, () => was.openNames.some((name) => is.names.has(name)));
  }

  private findPart(line: NoteEntry, heading: string): Part | undefined {
    return getOrMake(this.parts, line.note, (note) => this.divide(note)).get(
      namePart(line, heading),
    );
  }

  private divide(note: Note): Map<string, Part> {
    const placed = note.entries.flatMap((entry) => {
      const line = { note, entry };
      return this.listAbove(line).map((heading) => ({ ...line, part: namePart(line, heading) }));
    });
    const isRolled = (line: NoteEntry): boolean =>
      isWork(line.entry) && !this.isHabit(line.entry, getNoteDay(line) ?? '');
    return new Map(
      [...groupBy(placed, ({ part }) => part)].map(([part, lines]) => [
        part,
        {
          names: new Set(lines.map(this.identify)),
          openNames: lines.filter(isRolled).map(this.identify),
          continuations: new Map(),
          wholeCopies: new Map(),
        },
      ]),
    );
  }

  /** Lists the sub-headings above a line, the outermost first. */
  private listAbove({ note, entry: { place } }: NoteEntry): string[] {
    const names = this.listIn(note);
    return [...place.outer.split('\n'), place.heading].filter((name) => names.has(name));
  }

  private listIn(note: Note): Set<string> {
    const isTelling = (name: string): boolean => name !== '' && !ROLL_OVER.test(name);
    return getOrMake(this.byNote, note, () => new Set(note.subheadings.filter(isTelling)));
  }
}

/** A part is named by its day too, since a journal has many days in one note. */
const namePart = ({ entry }: NoteEntry, heading: string): string =>
  `${entry.day ?? ''}\n${heading}`;
