import { groupBy, preferring } from '../../core/collections';
import { compareDays, hasCome, type Day } from '../../core/day';
import { undeferredName } from '../../markdown/tasks/deferrals';
import { findParent, type Entry } from '../../markdown/tasks/entry';
import { noteDayOf, type NoteEntry } from '../notes/notes';
import type { Contents } from './contents';
import { Subheadings } from './subheadings';

/**
 * Which entries of daily notes have a rolled-over copy in a later one, up to today's. A copy has
 * the same title, apart from its spaces and the tags that set it aside, and is not under a different
 * parent task, or kept apart by `Subheadings`. A dated task's copy also has the same dates, or a
 * scheduled date, which is what postponing it leaves.
 */
export class Copies {
  private readonly nameOf: (entry: Entry) => string;
  private readonly byName: Map<string, NoteEntry[]>;
  /** For each title that was asked about: its entries by parent and dates, the latest first. */
  private readonly byKey = new Map<string, Map<string, NoteEntry[]>>();
  private readonly subheadings: Subheadings;

  /** With `among`, only those entries count as copies. */
  constructor(
    { notes, syntax, isHabit }: Pick<Contents, 'notes' | 'syntax' | 'isHabit'>,
    today: Day,
    among?: ReadonlySet<Entry>,
  ) {
    this.nameOf = ({ name }) => undeferredName(name, syntax).replaceAll(' ', '');
    this.subheadings = new Subheadings(
      (line) => `${this.parentNameOf(line)}\n${this.nameOf(line.entry)}`,
      isHabit,
    );
    const entries = notes
      .filter(({ day, path }) => day ?? path === syntax.journal)
      .flatMap((note) =>
        note.entries
          .filter((entry) => entry.kind !== 'check' && (!among || among.has(entry)))
          .map((entry) => ({ note, entry })),
      )
      .filter((line) => hasCome(noteDayOf(line), today))
      .sort((a, b) => compareDays(dayOf(b), dayOf(a)));
    this.byName = groupBy(entries, ({ entry }) => this.nameOf(entry));
  }

  isSuperseded(original: NoteEntry): boolean {
    return this.copyOf(original) !== undefined;
  }

  copyOf(original: NoteEntry): NoteEntry | undefined {
    const [copy] = this.copiesOf(original);
    return copy;
  }

  /** The latest copy of a task, or several if they cannot be told apart, or the task itself if it has none. */
  liveCopies(original: NoteEntry): NoteEntry[] {
    const copies = [...this.copiesOf(original)];
    const last = copies.reduce((day, copy) => (dayOf(copy) > day ? dayOf(copy) : day), '');
    let latest = [
      ...new Map(
        copies.filter((copy) => dayOf(copy) === last).map((copy) => [copy.entry, copy]),
      ).values(),
    ];
    for (const part of ['parent', 'heading'] as const)
      latest = preferring(latest, ({ entry }) => entry.place[part] === original.entry.place[part]);
    const [copy, rival] = latest;
    return !copy ? [original] : rival ? latest : this.liveCopies(copy);
  }

  private *copiesOf(original: NoteEntry): Generator<NoteEntry> {
    const { entry } = original;
    const day = dayOf(original);
    const name = this.nameOf(entry);
    const namesakes = this.byName.get(name) ?? [];
    if (!day || entry.kind === 'check' || dayOf(namesakes[0]) <= day) return;
    const byKey = this.byKey.get(name) ?? indexByKey(namesakes, this.parentNameOf);
    this.byKey.set(name, byKey);
    // Those under the same heading come first, so that a task under many headings is not quadratic.
    for (const heading of [entry.place.heading, ANY])
      for (const parent of new Set([this.parentNameOf(original), '']))
        for (const dates of (entry.due ?? entry.scheduled) ? [datesOf(entry), POSTPONED] : [ANY])
          for (const copy of byKey.get(keyOf(heading, parent, dates)) ?? []) {
            if (dayOf(copy) <= day) break;
            // A remark in the same words must not hide a task.
            if (copy.entry.isMarker && !entry.isMarker) continue;
            if (!this.subheadings.areApart(original, copy)) yield copy;
          }
  }

  private readonly parentNameOf = ({ note, entry }: NoteEntry): string => {
    const parent = findParent(note, entry);
    return parent ? this.nameOf(parent) : '';
  };
}

const dayOf = (line: NoteEntry | undefined): Day => (line && noteDayOf(line)) ?? '';

const ANY = '\0';
const POSTPONED = 'postponed';

const datesOf = ({ due = '', scheduled = '' }: Entry): string => `${due}/${scheduled}`;
const keyOf = (heading: string, parent: string, dates: string): string =>
  `${heading}\n${parent}\n${dates}`;

function indexByKey(
  namesakes: NoteEntry[],
  parentNameOf: (line: NoteEntry) => string,
): Map<string, NoteEntry[]> {
  const index = new Map<string, NoteEntry[]>();
  for (const copy of namesakes) {
    const { entry } = copy;
    for (const heading of [entry.place.heading, ANY])
      for (const dates of [ANY, datesOf(entry), ...(entry.scheduled ? [POSTPONED] : [])]) {
        const key = keyOf(heading, parentNameOf(copy), dates);
        if (index.get(key)?.push(copy) === undefined) index.set(key, [copy]);
      }
  }
  return index;
}
