import { findEstimate } from './estimates';
import { readFields, withoutField } from './fields';
import { withWords } from './rewording';
import { findTimeMarks, withoutTimeMarks } from './time-marks';

const ONE_AMOUNT = /^[\d.,]+( ?)([a-z]*)$/i;

/** Sets or clears the estimate in a task's text, in the form that it has, or else as `(30 min)`. */
export function withEstimate(text: string, minutes: number | undefined): string {
  const old = findEstimate(readFields(withoutTimeMarks(text, findTimeMarks(text))).title);
  // The title has plain spaces where the line may have others.
  const start = old ? text.replace(/\s/g, ' ').lastIndexOf(old.whole) : -1;
  if (!old || start < 0) return minutes ? withWords(text, `(${minutes} min)`) : text;
  const end = start + old.whole.length;
  if (!minutes) return withEstimate(withoutField(text, { start, end }), undefined);
  const model = old.amount.trim();
  const written = old.whole.replace(model, spellMinutes(minutes, model));
  return text.slice(0, start) + written + text.slice(end);
}

/** An estimate keeps its unit, unless that is hours and they would not be whole. */
function spellMinutes(minutes: number, model: string): string {
  const [, gap = '', unit = 'm'] = ONE_AMOUNT.exec(model) ?? [];
  if (!/^h/i.test(unit)) return `${minutes}${gap}${unit}`;
  if (minutes % 60 > 0) return gap ? `${minutes} min` : `${minutes}m`;
  const plural = unit.length > 1 && minutes > 60 ? 's' : '';
  return `${minutes / 60}${gap}${unit.replace(/s$/i, '')}${plural}`;
}
