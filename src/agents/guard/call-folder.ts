import { join } from 'node:path';

/** This folder has a file for each tool call on a note that is between its two hooks. */
export const locateCalls = (stateFolder: string): string => join(stateFolder, 'calls', 'format-1');
