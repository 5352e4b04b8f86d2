// The finder finds a task's line again, after its note may have been edited by anyone.
import { answersTo, qualifyId } from '../../core/address';
import { getOrMake } from '../../core/collections';
import type { TaskRef } from '../../core/edit';
import { once } from '../../core/once';
import { type Refusal, TaskRefusal } from '../../core/refusal';
import { nameSome, shorten } from '../../core/words';
import { isSamePlace } from '../../markdown/tasks/place';
import { withTimesUnread } from '../../markdown/tasks/own-time';
import type { Rename } from '../../sources/contract/plan';
import type { Note, NoteEntry } from '../notes/note';
import {
  computeId,
  computeLineRevision,
  computeLoneId,
  computeRevision,
  countEqualsAtId,
  IdIndex,
} from '../tasks/ids';
import { listLines, readTrace, Tracer, type Match } from './traces';

const MOST_NAMED = 5;

/**
 * A sighting is what is known of a task that was seen earlier, with its local id. A typed id, a
 * claim, a rename and a shown row each give one, with more or fewer of its parts.
 */
export interface Sighting extends TaskRef {
  path?: string;
}

export class TaskFinder {
  private readonly inNotes = new Map<Note, IdIndex<NoteEntry>>();
  private readonly inVault = once(() => indexLines(this.notes));
  /** A line that gains a day loses its times from its title, and so has had other ids too. */
  private readonly withTimesInTitle = once(
    () =>
      new IdIndex(
        listLines(this.notes).filter(({ entry }) => withTimesUnread(entry) !== entry),
        ({ note, entry }) => computeLoneId(note.path, withTimesUnread(entry)),
      ),
  );
  private readonly renames = once(() => new IdIndex(this.renamed, ({ from }) => from.id));

  constructor(
    private readonly notes: Note[],
    private readonly renamed: Rename[] = [],
    private readonly tracer = new Tracer(notes, ''),
  ) {}

  /**
   * Makes each try in turn until one is sure. If none is, the trace's candidates are preferred,
   * since a trace knows the most.
   */
  find(seen: Sighting): Match | undefined {
    const trace = readTrace(seen.trace);
    const byTrace = once(() => trace && this.tracer.search(trace, seen.isStrict));
    // The id is that of an earlier wording, which another line may have by now.
    if (trace?.earlier.length && this.tracer.isOwn(trace) && byTrace()?.isSure) return byTrace();
    const note = this.tracer.findNote(trace?.path ?? seen.path);
    const byId = this.byIdInNote(seen, note) ?? this.byRevision(seen) ?? this.byIdOrRename(seen);
    if (byId?.isSure) return byId;
    if (byTrace()?.isSure) return byTrace();
    const byEitherId = byId ?? this.byFormerId(seen);
    return byEitherId?.isSure ? byEitherId : (byTrace() ?? byEitherId);
  }

  /** Looking in the task's own note first avoids working out every id of the vault. */
  private byIdInNote({ id }: Sighting, note: Note | undefined): Match | undefined {
    if (!note) return undefined;
    const index = getOrMake(this.inNotes, note, () => indexLines([note]));
    return toMatch(index.find(id).slice(0, 1));
  }

  private byRevision({ id, revision }: Sighting): Match | undefined {
    const holders = this.inVault().find(id);
    return toMatch(holders.filter((line) => hasRevision(line, revision)));
  }

  /** A task that Freshlist reworded or moved keeps its old id, though a namesake may have it too by now. */
  private byIdOrRename({ id }: Sighting): Match | undefined {
    const holders = this.inVault().find(id);
    const renamed = this.renames()
      .find(id)
      .flatMap(({ to }) => toMatch(this.inVault().find(to.id)) ?? this.byFormerId(to) ?? [])
      .filter(({ lines }) => !lines.some((line) => holders.includes(line)));
    return toMatch(
      [...new Set([...renamed.flatMap(({ lines }) => lines), ...holders])],
      renamed.every(({ isSure }) => isSure),
    );
  }

  /** Finds the lines that could have had this id beside other namesakes than they have now, or with their times unread. */
  private byFormerId({ id, revision }: Sighting): Match | undefined {
    const countEquals = ({ note: { path }, entry }: NoteEntry): number =>
      Math.max(
        ...[...new Set([entry, withTimesUnread(entry)])].map((each) =>
          countEqualsAtId(id, path, each),
        ),
      );
    const near = [this.inVault(), this.withTimesInTitle()].flatMap((index) =>
      index.startingLike(id),
    );
    const fits = [...new Map(near.map((line) => [line.entry, line])).values()]
      .map((line) => ({ line, equals: countEquals(line) }))
      .filter(({ equals }) => equals > 0);
    const lines = fits.map(({ line }) => line);
    // Nothing shows which of several equal lines has come or gone.
    if (fits.some(({ equals }) => equals > 1)) return { lines, isSure: false };
    // A line in the same place may be the task itself, since ticked or edited, beside a copy of its old text.
    const seen = lines.find((line) => hasRevision(line, revision));
    const inPlace = lines.filter(({ entry }) => seen && isSamePlace(entry.place, seen.entry.place));
    return inPlace.length === 1 ? toMatch(inPlace) : toMatch(lines, lines.length === 1);
  }
}

const indexLines = (notes: Note[]): IdIndex<NoteEntry> =>
  new IdIndex(listLines(notes), ({ note, entry }) => computeId(note.path, entry));

const toMatch = (lines: NoteEntry[], isSure = true): Match | undefined =>
  lines.length > 0 ? { lines, isSure } : undefined;

/** A caller's revision covers the task's notes, and a rename's does not. */
const hasRevision = ({ note, entry }: NoteEntry, revision: string | undefined): boolean =>
  revision !== undefined &&
  (computeLineRevision(note.path, entry) === revision ||
    computeRevision(note.path, entry) === revision);

/** Returns the one line that a write may land on, or else a refusal that says how to name each. */
export function pickLine(
  { lines, isSure }: Match,
  id: string,
  label: string | undefined,
): NoteEntry | Refusal {
  const [line, rival] = lines;
  if (isSure && line && !rival) return line;
  const named = lines.slice(0, MOST_NAMED).map(({ note: { path }, entry }) => {
    const own = qualifyId(computeId(path, entry), label);
    const revision = answersTo(own, id) ? ` with the revision ${computeRevision(path, entry)}` : '';
    const under = entry.place.parent || entry.place.heading;
    return `${own}${revision} at ${path}:${entry.item.line}${under && `, under "${shorten(under, 40)}"`}`;
  });
  const more = lines.length > MOST_NAMED ? `; and ${lines.length - MOST_NAMED} more` : '';
  const places = nameSome(lines.map(({ note, entry }) => `${note.path}:${entry.item.line}`));
  return new TaskRefusal(
    'ambiguous',
    `The id ${id} no longer tells a task from its namesakes. It could mean ${named.join('; or ')}${more}. Name the one that you mean in that way. Nothing was written.`,
    (name) =>
      `${name(id)} cannot be told from its namesakes, at ${places}. Choose it again from the list, or change it in its note. Nothing was written.`,
  );
}
