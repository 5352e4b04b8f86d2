import { answersTo, parseId } from '../../core/address';
import { digest, revisionFrom } from '../../disk/digest';
import type { Entry } from '../../markdown/tasks/entry';
import {
  readSharedName,
  readTrait,
  TRAITS,
  type Distinction,
  type Trait,
} from '../../markdown/tasks/namesakes';

const ID_LENGTH = 12;
/** Namesakes' ids all start alike, so that an outdated one is looked for among few tasks. */
export const SHARED_LENGTH = 2;
/** An outdated id is looked for only among this many equal lines, to keep a search linear. */
export const MOST_EQUALS = 20;

/** Normalised, so that a Mac and a Linux machine give the same task the same id. */
export const idFrom = (path: string, key: string): string =>
  digest(`${path}\n${key}`.normalize(), ID_LENGTH);

export const couldBeVaultId = (id: string): boolean => /^[0-9a-f]{1,12}$/.test(parseId(id).local);

/** What tells a vault's ids from those of another. */
export interface VaultIds {
  label: string | undefined;
  /** Returns an id without its tag, or undefined if the id cannot be of this vault. */
  toLocalId(id: string): string | undefined;
}

/** The id that it has while no other task of its note has its title. Claims are stored under it, so it must never change. */
export const computeLoneId = (path: string, entry: Entry): string =>
  idFrom(path, `${readSharedName(entry)}\n0`);

export function computeId(path: string, entry: Entry): string {
  if (entry.id) return entry.id;
  const lone = computeLoneId(path, entry);
  return (entry.id = entry.distinction ? namesakeId(lone, entry, entry.distinction) : lone);
}

function namesakeId(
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

export const computeRevision = (path: string, { block, place }: Entry): string =>
  revisionFrom(
    [path, place.outer, place.heading, place.parent, block].map((part) =>
      part.replace(/\s+/g, ' ').trim(),
    ),
  );

const TRAIT_SETS = TRAITS.reduce<Trait[][]>(
  (sets, trait) => [...sets, ...sets.map((set) => [...set, trait])],
  [[]],
);

/**
 * Whether an entry could have had this id beside other namesakes than it has now. Returns the
 * number of equal lines that the id was one of, or undefined if it is not one of this entry's.
 */
export function equalLinesAtId(id: string, path: string, entry: Entry): number | undefined {
  const lone = computeLoneId(path, entry);
  if (answersTo(lone, id)) return 1;
  // So many ids are tried here that the start of one would sooner or later fit an unrelated task.
  if (id.length < ID_LENGTH) return undefined;
  const { among: now = 1, details } = entry.distinction ?? {};
  const sizes = now > MOST_EQUALS ? [1] : new Set([1, now - 2, now - 1, now, now + 1, now + 2]);
  for (const among of sizes) {
    for (let position = 0; position < among; position++) {
      const fits = (traits: Trait[]): boolean =>
        [...new Set([undefined, details])].some(
          (details) => namesakeId(lone, entry, { traits, details, position, among }) === id,
        );
      if (TRAIT_SETS.some(fits)) return among;
    }
  }
  return undefined;
}
