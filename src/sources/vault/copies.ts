import type { Day } from '../../core/day';
import type { Entry } from '../../markdown/note';
import type { Note } from './notes';

/**
 * The entries of daily notes that a later one, up to today's, has a rolled-over copy of. A copy has
 * the same title and is not under a different parent task. A dated task's copy also has the same
 * dates, or a scheduled date, which is what postponing it leaves.
 */
export function findSuperseded(notes: Note[], today: Day): Set<Entry> {
  const namesakes = new Map<string, { entry: Entry; day: Day }[]>();
  for (const { day, entries } of notes) {
    if (!day || day > today) continue;
    for (const entry of entries) {
      if (entry.kind === 'check') continue;
      const group = namesakes.get(entry.name);
      if (group) group.push({ entry, day });
      else namesakes.set(entry.name, [{ entry, day }]);
    }
  }

  const superseded = new Set<Entry>();
  for (const group of namesakes.values()) {
    if (group.length < 2) continue;
    // Comparing pairs would be quadratic for a task that was rolled over for years.
    const lastSeen = new Map<string, Day>();
    for (const { entry, day } of group) {
      for (const dates of ['any', datesOf(entry), ...(entry.scheduled ? ['postponed'] : [])]) {
        const key = `${entry.parent?.name ?? ''}\n${dates}`;
        if (day > (lastSeen.get(key) ?? '')) lastSeen.set(key, day);
      }
    }
    for (const { entry, day } of group) {
      const dates = (entry.due ?? entry.scheduled) ? [datesOf(entry), 'postponed'] : ['any'];
      const hasCopy = ['', entry.parent?.name ?? ''].some((parent) =>
        dates.some((each) => (lastSeen.get(`${parent}\n${each}`) ?? '') > day),
      );
      if (hasCopy) superseded.add(entry);
    }
  }
  return superseded;
}

const datesOf = ({ due = '', scheduled = '' }: Entry): string => `${due}/${scheduled}`;
