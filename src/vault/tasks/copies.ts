import { getOrMake, groupBy, preferring } from '../../core/collections';
import { compareDays, hasCome, LAST_DAY, type Day } from '../../core/day';
import { once } from '../../core/once';
import type { Syntax } from '../../markdown/fields/syntax';
import { findParent, type Entry } from '../../markdown/tasks/entry';
import { keepLast } from '../files/same';
import { holdsDays, getNoteDay, type Note, type NoteEntry } from '../notes/note';
import { toCopyName } from '../notes/summary';
import type { NoteSet } from './note-set';
import type { IsHabit } from './habits';
import { Subheadings } from './subheadings';

/**
 * The memory saves the next search for copies its work. Whether a line copies another depends only
 * on their two notes and on these settings.
 */
export const makeCopyMemory = (syntax: Syntax, isHabit: IsHabit): CopyMemory => ({
  syntax,
  isHabit,
  names: new WeakMap(),
  found: new WeakMap(),
  indexNames: keepLast(indexNames),
});

export interface CopyMemory extends Pick<NoteSet, 'syntax' | 'isHabit'> {
  names: WeakMap<Entry, string>;
  /**
   * For a line that has copies, this map holds one of them, which stays a copy for as long as its
   * note is unchanged.
   */
  found: WeakMap<Entry, NoteEntry | undefined>;
  indexNames: typeof indexNames;
}

/** Gives the notes up to today's that have each name, the latest first. The summaries say so, and no entry is visited. */
function indexNames(notes: Note[], today: Day): Map<string, Note[]> {
  const byName = new Map<string, Note[]>();
  const past = notes.filter(({ day = today }) => day <= today);
  for (const note of past.sort((a, b) => compareDays(b.day ?? LAST_DAY, a.day ?? LAST_DAY)))
    for (const name of note.summary?.copyNames ?? [])
      if (!byName.get(name)?.push(note)) byName.set(name, [note]);
  return byName;
}

/** Namesakes are the lines of daily notes that have one name. */
interface Namesakes {
  lastDay: Day;
  /** Gives the lines by heading, parent and dates, the latest first. */
  byKey: () => Map<string, NoteEntry[]>;
}

/**
 * Copies says which entries of daily notes have a rolled-over copy in a later one, up to today's. A
 * copy has the same title, apart from its spaces and the tags that set it aside, and is not under a
 * different parent task, or kept apart by `Subheadings`. A dated task's copy also has the same
 * dates, or a scheduled date, which is what postponing the task leaves.
 */
export class Copies {
  private readonly notes: Set<Note>;
  private readonly memory: CopyMemory;
  private readonly namesakes = new Map<string, Namesakes>();
  private readonly entriesByNote = new Map<Note, Map<string, Entry[]>>();
  private readonly timedNamesByNote = new Map<Note, Set<string>>();
  private readonly subheadings: Subheadings;

  /** With `among`, only those entries count as copies. */
  constructor(
    {
      notes,
      syntax,
      isHabit,
      copyMemory = makeCopyMemory(syntax, isHabit),
    }: NoteSet & { copyMemory?: CopyMemory | undefined },
    private readonly today: Day,
    private readonly among?: ReadonlySet<Entry>,
  ) {
    this.notes = new Set(notes.filter((note) => holdsDays(note, syntax)));
    this.memory = copyMemory;
    this.subheadings = new Subheadings(
      (line) => `${this.getParentName(line)}\n${this.getName(line.entry)}`,
      copyMemory.isHabit,
    );
  }

  isSuperseded(original: NoteEntry): boolean {
    const known = this.memory.found.get(original.entry);
    if (known && this.notes.has(known.note) && this.isCounted(known)) return true;
    const copy = this.findCopy(original);
    if (copy ?? known) this.memory.found.set(original.entry, copy);
    return copy !== undefined;
  }

  /** Whether a note after this day has a line of this name. If none has, a line of that day has no copy. */
  isNamedAfter(copyName: string, day: Day): boolean {
    const latest = this.notesByName().get(copyName)?.[0];
    return latest !== undefined && (latest.day ?? LAST_DAY) > day;
  }

  findCopy(original: NoteEntry): NoteEntry | undefined {
    const [copy] = this.listCopies(original);
    return copy;
  }

  /**
   * Finds the latest copy of a task, or several if they cannot be told apart, or the task itself if
   * it has none.
   */
  findLiveCopies(original: NoteEntry): NoteEntry[] {
    const copies = [...this.listCopies(original)];
    const last = copies.reduce((day, copy) => (getDay(copy) > day ? getDay(copy) : day), '');
    let latest = [
      ...new Map(
        copies.filter((copy) => getDay(copy) === last).map((copy) => [copy.entry, copy]),
      ).values(),
    ];
    for (const part of ['parent', 'heading'] as const)
      latest = preferring(latest, ({ entry }) => entry.place[part] === original.entry.place[part]);
    const [copy, rival] = latest;
    return !copy ? [original] : rival ? latest : this.findLiveCopies(copy);
  }

  private isCounted(line: NoteEntry): boolean {
    const { entry } = line;
    return (
      entry.kind !== 'check' &&
      hasCome(getNoteDay(line), this.today) &&
      (this.among?.has(entry) ?? true)
    );
  }

  private readonly notesByName = once(() => this.memory.indexNames([...this.notes], this.today));

  private findNamesakes(name: string): Namesakes {
    const lines = (this.notesByName().get(name) ?? []).flatMap((note) => {
      const byName = getOrMake(this.entriesByNote, note, () => groupBy(note.entries, this.getName));
      return (byName.get(name) ?? []).map((entry) => ({ note, entry }));
    });
    const counted = lines
      .filter((line) => this.isCounted(line))
      .sort((a, b) => compareDays(getDay(b), getDay(a)));
    return { lastDay: getDay(counted[0]), byKey: once(() => this.indexByKey(counted)) };
  }

  private *listCopies(original: NoteEntry): Generator<NoteEntry> {
    const { entry } = original;
    const day = getDay(original);
    if (!day || entry.kind === 'check') return;
    const name = this.getName(entry);
    if (!this.isNamedAfter(name, day)) return;
    const { lastDay, byKey } = getOrMake(this.namesakes, name, () => this.findNamesakes(name));
    if (lastDay <= day) return;
    // Lines under the same heading come first, so that a task under many headings is not quadratic.
    for (const heading of [entry.place.heading, ANY])
      for (const parent of new Set([this.getParentName(original), '']))
        for (const dates of (entry.due ?? entry.scheduled) ? [joinDates(entry), POSTPONED] : [ANY])
          for (const copy of byKey().get(toKey(heading, parent, dates)) ?? []) {
            if (getDay(copy) <= day) break;
            // A remark in the same words must not hide a task.
            if (copy.entry.isMarker && !entry.isMarker) continue;
            if (this.isAtTimeOfNamesake(copy.entry, original)) continue;
            if (!this.subheadings.areApart(original, copy)) yield copy;
          }
  }

  /** A copy may be moved to another hour. But where a day had `08:00 Pills` and `20:00 Pills`, a later one at 08:00 copies only the first. */
  private isAtTimeOfNamesake({ time }: Entry, { note, entry }: NoteEntry): boolean {
    if (time === entry.time) return false;
    const nameAt = (each: Entry, at = ''): string =>
      `${each.day ?? ''} ${at} ${this.getName(each)}`;
    const timedNames = getOrMake(
      this.timedNamesByNote,
      note,
      () => new Set(note.entries.map((each) => nameAt(each, each.time))),
    );
    return timedNames.has(nameAt(entry, time));
  }

  private indexByKey(namesakes: NoteEntry[]): Map<string, NoteEntry[]> {
    const index = new Map<string, NoteEntry[]>();
    for (const copy of namesakes) {
      const { entry } = copy;
      for (const heading of [entry.place.heading, ANY])
        for (const dates of [ANY, joinDates(entry), ...(entry.scheduled ? [POSTPONED] : [])])
          getOrMake(index, toKey(heading, this.getParentName(copy), dates), () => []).push(copy);
    }
    return index;
  }

  private readonly getName = (entry: Entry): string =>
    getOrMake(this.memory.names, entry, ({ name }) => toCopyName(name, this.memory.syntax));

  private getParentName({ note, entry }: NoteEntry): string {
    const parent = findParent(note, entry);
    return parent ? this.getName(parent) : '';
  }
}

const getDay = (line: NoteEntry | undefined): Day => (line && getNoteDay(line)) ?? '';

const ANY = '\0';
const POSTPONED = 'postponed';

const joinDates = ({ due = '', scheduled = '' }: Entry): string => `${due}/${scheduled}`;
const toKey = (heading: string, parent: string, dates: string): string =>
  `${heading}\n${parent}\n${dates}`;
