// This file edits Obsidian's canvases, which are JSON.

import { ignoreFailure } from '../../core/failures';
import type { Splice } from './splice';

/** This matches every JSON string, so that no match can start inside one. */
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

export const isCanvas = (path: string): boolean => /\.canvas$/i.test(path);

/**
 * Returns the splices that change what the cards show, and keep every other byte. A file that is
 * not JSON is left alone.
 */
export function editCanvas(
  json: string,
  edits: Record<'file' | 'text', (value: string) => string>,
): Splice[] {
  if (ignoreFailure((): unknown => JSON.parse(json)) === undefined) return [];
  const splices: Splice[] = [];
  let [key, keyEnd] = ['', 0];
  for (const { 0: written, index: start } of json.matchAll(STRING)) {
    const value = JSON.parse(written) as string;
    const end = start + written.length;
    if ((key === 'file' || key === 'text') && json.slice(keyEnd, start).trim() === ':') {
      const edited = edits[key](value);
      if (edited !== value) splices.push({ start, end, text: JSON.stringify(edited) });
    }
    [key, keyEnd] = [value, end];
  }
  return splices;
}
