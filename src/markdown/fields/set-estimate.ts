import { findEstimate, type WrittenEstimate } from './estimates';
import { readFields, withoutField } from './fields';
import { withWords } from './rewording';
import { findTimeMarks, withoutTimeMarks } from './time-marks';

const ONE_AMOUNT = /^[\d.,]+( ?)([a-z]*)$/i;

/** Clearing an estimate may uncover another. Each costs a pass over the line, so only this many are cleared. */
const MOST_CLEARED = 10;

/** Sets or clears the estimate in a task's text, in the form that it has, or else as `(30 min)`. */
export function withEstimate(text: string, minutes: number | undefined): string {
  if (!minutes) return withoutEstimates(text);
  const old = locateEstimate(text);
  if (!old) return withWords(text, `(${minutes} min)`);
  const model = old.amount.trim();
  const written = old.whole.replace(model, spellMinutes(minutes, model));
  return text.slice(0, old.start) + written + text.slice(old.end);
}

function withoutEstimates(text: string, most = MOST_CLEARED): string {
  const old = most > 0 && locateEstimate(text);
  return old ? withoutEstimates(withoutField(text, old), most - 1) : text;
}

function locateEstimate(
  text: string,
): (WrittenEstimate & { start: number; end: number }) | undefined {
  const found = findEstimate(readFields(withoutTimeMarks(text, findTimeMarks(text))).title);
  // The title has plain spaces where the line may have others.
  const start = found ? text.replace(/\s/g, ' ').lastIndexOf(found.whole) : -1;
  return found && start >= 0 ? { ...found, start, end: start + found.whole.length } : undefined;
}

/** An estimate keeps its unit, unless that is hours and they would not be whole. */
function spellMinutes(minutes: number, model: string): string {
  const [, gap = '', unit = 'm'] = ONE_AMOUNT.exec(model) ?? [];
  if (!/^h/i.test(unit)) return `${minutes}${gap}${unit}`;
  if (minutes % 60 > 0) return gap ? `${minutes} min` : `${minutes}m`;
  const plural = unit.length > 1 && minutes > 60 ? 's' : '';
  return `${minutes / 60}${gap}${unit.replace(/s$/i, '')}${plural}`;
}
