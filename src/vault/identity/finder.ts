import { groupBy } from '../../core/collections';
import type { TaskRef } from '../../core/edit';
import { nameSome } from '../../core/notices';
import { type Refusal, TaskRefusal } from '../../core/refusal';
import { answersTo, qualifyId, SHORTEST_ID } from '../../core/address';
import { shorten } from '../../core/words';
import { isSamePlace } from '../../markdown/tasks/place';
import type { Rename } from '../../sources/contract/plan';
import type { Note, NoteEntry } from '../notes/notes';
import {
  SHARED_LENGTH,
  equalLinesAtId,
  computeId,
  computeRevision,
  type VaultIds,
} from '../tasks/ids';
import { readTrace, type Search } from './traces';

const MOST_NAMED = 5;

/** Finds the task that an id was given to, whatever namesakes have come or gone since. */
export class TaskFinder {
  private byStart: Map<string, NoteEntry[]> | undefined;
  private renamesByStart: Map<string, Rename[]> | undefined;

  constructor(
    private readonly notes: Note[],
    private readonly renamed: Rename[] = [],
    readonly ids: VaultIds = { label: undefined, toLocalId: (id) => id },
  ) {}

  /** A Refusal if it could be any of several. */
  find(ref: TaskRef): NoteEntry | Refusal | undefined {
    const { found, isSure } = this.search(ref);
    return found.length === 0 || (isSure && found.length === 1)
      ? found[0]
      : ambiguous(ref.id, found, this.ids.label);
  }

  /** The lines that a claim under this id holds. */
  candidates(ref: TaskRef): NoteEntry[] {
    const { found, likeliest } = this.search(ref);
    return likeliest ? [likeliest] : found;
  }

  private search(given: TaskRef): Search {
    const id = this.ids.toLocalId(given.id);
    if (id === undefined) return { found: [], isSure: false };
    const ref = { ...given, id };
    const trace = ref.trace === undefined ? undefined : readTrace(ref.trace, this.notes);
    const { note } = trace ?? {};
    // Looking in the claim's own note first avoids working out every id of the vault.
    const entry = note?.entries.find((each) => answersTo(computeId(note.path, each), ref.id));
    if (note && entry) return { found: [{ note, entry }], isSure: true };

    const holders = this.withId(ref.id);
    const seen = holders.filter((line) => hasRevision(line, ref.revision));
    if (seen.length > 0) return { found: seen, isSure: true };

    // A task that Freshlist reworded or moved keeps its old id, though a namesake may have it too by now.
    const formerHolders = this.renamesFrom(ref.id)
      .map(({ to }) => this.byIdOrFormerId(to))
      .filter(({ found }) => found.length > 0 && !found.some((line) => holders.includes(line)));
    const found = [...new Set([...formerHolders.flatMap(({ found }) => found), ...holders])];
    const isSure = formerHolders.every(({ isSure }) => isSure);
    if (isSure && found.length > 0) return { found, isSure };

    const traced = trace?.search();
    if (traced?.isSure) return traced;
    const former = found.length > 0 ? { found, isSure } : this.byFormerId(ref);
    return former.isSure ? former : (traced ?? former);
  }

  private renamesFrom(id: string): Rename[] {
    this.renamesByStart ??= groupBy(this.renamed, ({ from }) => from.id.slice(0, SHORTEST_ID));
    const renames = this.renamesByStart.get(id.slice(0, SHORTEST_ID)) ?? [];
    return renames.filter(({ from }) => answersTo(from.id, id));
  }

  private startingLike(id: string): NoteEntry[] {
    this.byStart ??= groupBy(
      this.notes.flatMap((note) => note.entries.map((entry) => ({ note, entry }))),
      ({ note, entry }) => computeId(note.path, entry).slice(0, SHARED_LENGTH),
    );
    return this.byStart.get(id.slice(0, SHARED_LENGTH)) ?? [];
  }

  private withId(id: string): NoteEntry[] {
    return this.startingLike(id).filter(({ note, entry }) =>
      answersTo(computeId(note.path, entry), id),
    );
  }

  private byIdOrFormerId(ref: TaskRef): Search {
    const found = this.withId(ref.id);
    return found.length > 0 ? { found, isSure: true } : this.byFormerId(ref);
  }

  /** Finds the lines that could have had this id beside other namesakes than they have now. */
  private byFormerId({ id, revision }: TaskRef): Search {
    let equals = 1;
    const found = this.startingLike(id).filter(({ note, entry }) => {
      const among = equalLinesAtId(id, note.path, entry);
      equals = among ?? equals;
      return among !== undefined;
    });
    // Nothing shows which of several equal lines has come or gone.
    if (equals > 1) return { found, isSure: false };
    // A line in the same place may be the task itself, since ticked or edited, beside a copy of its old text.
    const seen = found.find((line) => hasRevision(line, revision));
    const isAlone =
      seen &&
      !found.some((line) => line !== seen && isSamePlace(line.entry.place, seen.entry.place));
    return isAlone ? { found: [seen], isSure: true } : { found, isSure: found.length === 1 };
  }
}

const hasRevision = ({ note, entry }: NoteEntry, revision: string | undefined): boolean =>
  revision !== undefined && computeRevision(note.path, entry) === revision;

export function ambiguous(id: string, candidates: NoteEntry[], label: string | undefined): Refusal {
  const named = candidates.slice(0, MOST_NAMED).map(({ note: { path }, entry }) => {
    const own = qualifyId(computeId(path, entry), label);
    const name = answersTo(own, id)
      ? `${own} with the revision ${computeRevision(path, entry)}`
      : own;
    const under = entry.place.parent || entry.place.heading;
    return `${name} at ${path}:${entry.item.line}${under && `, under "${shorten(under, 40)}"`}`;
  });
  const more = candidates.length > MOST_NAMED ? `; and ${candidates.length - MOST_NAMED} more` : '';
  const places = nameSome(candidates.map(({ note, entry }) => `${note.path}:${entry.item.line}`));
  return new TaskRefusal(
    `The id ${id} no longer tells a task from its namesakes. It could mean ${named.join('; or ')}${more}. Name the one that you mean in that way. Nothing was written.`,
    (name) =>
      `${name(id)} cannot be told from its namesakes, at ${places}. Choose it again from the list, or change it in its note. Nothing was written.`,
  );
}
