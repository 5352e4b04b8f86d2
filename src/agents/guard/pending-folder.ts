// This file is apart from pending.ts, so that a hook can find that no call is pending without loading Node's hashing.
import { join } from 'node:path';
import { namesIn } from '../../disk/lenient-reads';

/** This folder has a file for each tool call on a note that is between its two hooks. */
export const locatePendingFolder = (stateFolder: string): string =>
  join(stateFolder, 'calls', 'format-1');

export const isAnyCallPending = (stateFolder: string): boolean =>
  namesIn(locatePendingFolder(stateFolder)).length > 0;
