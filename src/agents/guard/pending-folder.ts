import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';

/** A caller is the conversation that a hook runs for. */
export interface ConversationRef {
  stateFolder: string;
  conversation: string;
}

/** This folder has a file for each tool call on a note that is between its two hooks. */
export const locateCalls = (stateFolder: string): string => join(stateFolder, 'calls', 'format-1');

export const listCalls = (stateFolder: string): string[] =>
  ignoreFailure(() => readdirSync(locateCalls(stateFolder))) ?? [];
