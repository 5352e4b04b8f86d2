// How a source, a note and a task are told from their equals in another vault.

import type { SourceName } from './task';

/** One open source. Two vaults have the same `SourceName`, and different ids. */
export type SourceId = string;

/** A note. `vault` is its vault's name, and is absent while that vault is the only one open. */
export interface NoteAddress {
  vault?: string | undefined;
  path: string;
}

export const toSourceId = (source: SourceName, vault: string | undefined): SourceId =>
  vault === undefined ? source : `${source}:${vault}`;
