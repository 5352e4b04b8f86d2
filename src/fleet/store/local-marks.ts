// The state folder keeps a scope's marks as a log, since a week of them is read with every request.
import * as z from 'zod';
import { KEPT_MS } from '../../disk/kept';
import { parseRecord, toRecord, Versioned } from '../../disk/records';
import type { StoredMark } from './store';

/** A line with no checkout takes the task's mark away. */
const Line = Versioned.extend({
  at: z.number(),
  id: z.string(),
  checkout: z.string().optional(),
  about: z.string().default(''),
});

export const toMarkLine = (mark: Partial<StoredMark>): string =>
  toRecord({ at: Date.now(), ...mark });

/** The last line about a task decides. */
export function replayMarks(lines: string[]): StoredMark[] {
  const parsed = lines.flatMap((line) => parseRecord(line, Line) ?? []);
  return [...new Map(parsed.map((line) => [line.id, line])).values()].flatMap(
    ({ at, id, checkout, about }) =>
      checkout !== undefined && Math.abs(Date.now() - at) < KEPT_MS ? { id, checkout, about } : [],
  );
}
