// This file writes a task's time and its estimate.
import type { Hours } from '../../core/edit';
import { withTitle } from '../fields/rewording';
import { readFields } from '../fields/fields';
import type { Subject } from './edit-subject';

export function setTime(
  { entry, block, style, writing, noteDay }: Subject,
  hours: Hours | undefined,
): string {
  if (hours && (entry.scheduled ?? noteDay ?? entry.due) === undefined)
    block = style.setDate(block, 'scheduled', writing.today, writing);
  const lead = hours ? `${hours.time}${hours.endTime ? ` - ${hours.endTime}` : ''} ` : '';
  return style.reword(block, (text) => lead + text.replace(/^\d\d:\d\d(?: - \d\d:\d\d)? /, ''));
}

export function withEstimate(text: string, minutes: number | undefined): string {
  const title = readFields(text).title.replace(/ \(\d+ min\)$/, '');
  return withTitle(text, minutes ? `${title} (${minutes} min)` : title);
}
