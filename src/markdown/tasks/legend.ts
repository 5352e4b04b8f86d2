// A legend is a theme's page of sample boxes, which people keep for reference. Its `[/]` is a
// sample, and no task in progress.
import { hasDate, type Entry } from './entry';

/** No real list has so many kinds of box in a row with none of them repeated. */
const FEWEST_KINDS = 8;

/**
 * Marks a legend's line that looks in progress as an icon. Its other undated lines need no mark,
 * since they never reach Today.
 */
export function markLegends(entries: Entry[]): void {
  if (entries.length < FEWEST_KINDS) return;
  const run = new Map<string, Entry>();
  const close = (): void => {
    if (run.size >= FEWEST_KINDS)
      for (const sample of run.values())
        if (sample.status === 'in-progress' && !hasDate(sample)) sample.isMarker = true;
    run.clear();
  };
  let nextLine = 0;
  for (const entry of entries) {
    const symbol = readSymbol(entry);
    if (entry.item.line !== nextLine || run.has(symbol)) close();
    run.set(symbol, entry);
    nextLine = entry.item.line + 1;
  }
  close();
}

const readSymbol = ({ style, block }: Entry): string =>
  style === 'checkbox' ? block.slice(1, block.indexOf(']')).trim() : '';
