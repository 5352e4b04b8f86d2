// A theme's page of sample boxes, which people keep for reference, shows `[/]` and `[!]` among its icons.
import { isOpen } from '../core/task';
import { hasDate, type Entry } from './entry';

/** No real list has so many kinds of box in a row with none of them repeated. */
const FEWEST_KINDS = 8;

/** Turns the open lines of a legend into icon bullets. An empty box may be a task beside it, and is left alone. */
export function markLegends(entries: Entry[]): void {
  if (entries.length < FEWEST_KINDS) return;
  const run = new Map<string, Entry>();
  const close = (): void => {
    if (run.size >= FEWEST_KINDS)
      for (const [symbol, sample] of run)
        if (symbol !== '' && isOpen(sample) && !hasDate(sample)) sample.isMarker = true;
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
