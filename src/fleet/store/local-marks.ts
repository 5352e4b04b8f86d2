// The state folder keeps a scope's marks as a log, since a week of them is read with every request.
import * as z from 'zod';
import { KEPT_MS } from '../../disk/kept';
import { parseRecord, toRecord, Versioned } from '../../disk/records';
import type { StoredMark } from './store';

/** A line with no checkout takes away the task's mark, if that has the same `about`. */
const Line = Versioned.extend({
  at: z.number(),
  id: z.string(),
  checkout: z.string().optional(),
  about: z.string(),
});

export const toMarkLine = (mark: Omit<StoredMark, 'checkout'> & Partial<StoredMark>): string =>
  toRecord({ at: Date.now(), ...mark });

/** Another process may mark a task just before a line that removes its earlier mark, and the new mark then stays. */
export function replayMarks(lines: string[]): StoredMark[] {
  const latest = new Map<string, z.infer<typeof Line>>();
  for (const line of lines.flatMap((text) => parseRecord(text, Line) ?? []))
    if (line.checkout !== undefined || latest.get(line.id)?.about === line.about)
      latest.set(line.id, line);
  return [...latest.values()].flatMap(({ at, id, checkout, about }) =>
    checkout !== undefined && Math.abs(Date.now() - at) < KEPT_MS ? { id, checkout, about } : [],
  );
}
