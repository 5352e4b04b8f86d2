// Addresses tell a source, a note and a task from their equals in another vault.

import type { SourceName } from './task';

/** A source id names one open source. Two vaults have the same `SourceName`, and different ids. */
export type SourceId = string;

/** A note's address has its vault's name in `vault`, which is absent while that vault is the only one open. */
export interface NoteAddress {
  vault?: string | undefined;
  path: string;
}

/** Makes a key that tells a note from one with the same path in another vault. */
export const toNoteKey = ({ vault, path }: NoteAddress): string =>
  vault === undefined ? path : `${vault}//${path}`;

export const isSameNote = (a: NoteAddress, b: NoteAddress): boolean =>
  a.vault === b.vault && a.path === b.path;

export const toSourceId = (source: SourceName, vault: string | undefined): SourceId =>
  vault === undefined ? source : `${source}:${vault}`;

/** A key is a task's id in its parts. With several vaults, a vault task's id is `LOCAL@TAG`. */
export interface TaskKey {
  /** The local id is the one within the source, which claims, failures and history store. */
  local: string;
  /** The tag says which vault is meant. An id without one may be of any source. */
  tag: string | undefined;
}

export function parseId(id: string): TaskKey {
  const at = id.indexOf('@');
  return at < 0 ? { local: id, tag: undefined } : { local: id.slice(0, at), tag: id.slice(at + 1) };
}

const joinId = ({ local, tag }: TaskKey): string => (tag === undefined ? local : `${local}@${tag}`);

/** Makes a vault's name safe to type in a shell and in a comma-separated list of ids. */
export function toVaultTag(name: string): string {
  if (/^[\w.-]{1,32}$/.test(name)) return name;
  const words =
    name
      .normalize()
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  // The hash tells apart names that have the same Latin letters, or none.
  let hash = 0;
  for (const character of name.normalize())
    hash = (hash * 65_599 + (character.codePointAt(0) ?? 0)) % 2 ** 30;
  return [...words.slice(0, 2).map((word) => word.slice(0, 10)), hash.toString(36)].join('-');
}

/** Gives a local id the tag of its vault. `label` is undefined for a vault alone, whose ids stay local. */
export const qualifyId = (local: string, label: string | undefined): string =>
  joinId({ local, tag: label === undefined ? undefined : toVaultTag(label) });

export const SHORTEST_ID = 6;

const LONGEST_PRINTED_ID = 12;

/** Cuts an id to a length that can be typed. */
export function shortId(id: string): string {
  const { local, tag } = parseId(id);
  return joinId({ local: local.slice(0, LONGEST_PRINTED_ID), tag });
}

/** Says whether `typed` is this id or the start of its local part, with the same tag or none. */
export function answersTo(id: string, typed: string): boolean {
  if (id === typed) return true;
  const [whole, part] = [parseId(id), parseId(typed)];
  return (
    (part.tag === undefined || part.tag === whole.tag) &&
    part.local.length >= SHORTEST_ID &&
    whole.local.startsWith(part.local)
  );
}
