import { answersTo, parseId } from '../../core/address';
import { groupBy } from '../../core/collections';
import { mixRevision, type TaskNotes } from '../../core/task-notes';
import { digest, revisionFrom } from '../../disk/digest';
import type { Entry } from '../../markdown/tasks/entry';
import {
  readSharedName,
  readTrait,
  TRAITS,
  type Distinction,
  type Trait,
} from '../../markdown/tasks/namesakes';
import { summarizeNotes } from '../../sources/contract/notes';
import type { Version } from '../../sources/contract/plan';
import type { NoteEntry } from '../notes/note';

const ID_LENGTH = 12;
/** Namesakes' ids all start alike, so that an outdated one is looked for among few tasks. */
const SHARED_LENGTH = 2;
/** An outdated id is looked for only among this many equal lines, to keep a search linear. */
export const MOST_EQUALS = 20;

/** The text is normalised, so that a Mac and a Linux machine give the same task the same id. */
export const idFrom = (path: string, key: string): string =>
  digest(`${path}\n${key}`.normalize(), ID_LENGTH);

export const couldBeVaultId = (id: string): boolean => /^[0-9a-f]{1,12}$/.test(parseId(id).local);

/**
 * An entry has its lone id while no other of its note has its title. Claims are stored under that
 * id, so it must never change.
 */
export const computeLoneId = (path: string, entry: Entry): string =>
  idFrom(path, `${readSharedName(entry)}\n0`);

export function computeId(path: string, entry: Entry): string {
  if (entry.id) return entry.id;
  const lone = computeLoneId(path, entry);
  return (entry.id = entry.distinction ? computeNamesakeId(lone, entry, entry.distinction) : lone);
}

function computeNamesakeId(
  lone: string,
  entry: Entry,
  { traits, details, position, among }: Distinction,
): string {
  const parts = [lone, traits.map((trait) => [trait, readTrait(entry, trait)]), position, among];
  if (details !== undefined) parts.push(details);
  return (
    lone.slice(0, SHARED_LENGTH) +
    digest(JSON.stringify(parts).normalize(), ID_LENGTH - SHARED_LENGTH)
  );
}

/** The line's revision leaves out the notes, so that it finds a task again whatever is written under it. */
export const computeLineRevision = (path: string, { block, place }: Entry): string =>
  revisionFrom(
    [path, place.outer, place.heading, place.parent, block].map((part) =>
      part.replace(/\s+/g, ' ').trim(),
    ),
  );

/** An entry whose notes were cut has the fingerprint of the whole. Other notes are hashed on first use. */
export function describeNotes({ notes, notesRevision }: Entry): TaskNotes | undefined {
  if (notes === undefined) return undefined;
  if (notesRevision === undefined) return summarizeNotes(notes);
  return { notes, notesRevision, notesTruncated: true };
}

export const computeRevision = (path: string, entry: Entry): string =>
  mixRevision(computeLineRevision(path, entry), describeNotes(entry)?.notesRevision);

export const toVersion = ({ note: { path }, entry }: NoteEntry): Version => ({
  id: computeId(path, entry),
  revision: computeLineRevision(path, entry),
});

const TRAIT_SETS = TRAITS.reduce<Trait[][]>(
  (sets, trait) => [...sets, ...sets.map((set) => [...set, trait])],
  [[]],
);

/**
 * Says how many equal lines an entry was one of when it had this id, or 0 if it cannot have had it.
 * An id is a hash, and may have been printed on a machine whose state is not here. So the only way
 * to tell is to make the ids that the entry would have beside a few more or fewer namesakes.
 */
export function countEqualsAtId(id: string, path: string, entry: Entry): number {
  const lone = computeLoneId(path, entry);
  if (answersTo(lone, id)) return 1;
  // So many ids are tried here that the start of one would sooner or later fit an unrelated task.
  if (id.length < ID_LENGTH) return 0;
  const { among: now = 1, details: ownDetails } = entry.distinction ?? {};
  const sizes = now > MOST_EQUALS ? [1] : new Set([1, now - 2, now - 1, now, now + 1, now + 2]);
  for (const among of sizes)
    for (let position = 0; position < among; position++)
      for (const details of new Set([undefined, ownDetails]))
        for (const traits of TRAIT_SETS)
          if (computeNamesakeId(lone, entry, { traits, details, position, among }) === id)
            return among;
  return 0;
}

/** An index finds things by a local id or its start. */
export class IdIndex<T> {
  private readonly byStart: Map<string, T[]>;

  constructor(
    items: T[],
    private readonly readId: (item: T) => string,
  ) {
    this.byStart = groupBy(items, (item) => readId(item).slice(0, SHARED_LENGTH));
  }

  find(id: string): T[] {
    return this.startingLike(id).filter((item) => answersTo(this.readId(item), id));
  }

  startingLike(id: string): T[] {
    return this.byStart.get(id.slice(0, SHARED_LENGTH)) ?? [];
  }
}
