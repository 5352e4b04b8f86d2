// Adding a task and editing one both take notes, and tasks to wait for.
import { refuseWrite } from '../../core/failures';
import { tidyNotes } from '../../core/task-notes';
import { checkText } from '../../core/text';
import { optional } from './action';

/** A line holds no more ids than this after its ⛔. */
const MOST_AWAITED = 50;

export const NOTES_AND_AFTER = [
  optional('notes', 'text', 'Text to add under it. Its other notes stay.'),
  optional('after', 'id', 'The id of a task to finish first, or several joined by commas.'),
];

export function parseNotes(text: string): string {
  if (text.trim() === '')
    throw refuseWrite(
      'invalid',
      'The notes are empty. They are added, and never replace or clear any.',
    );
  checkText(text);
  return cleanNotes(text) ?? '';
}

/** Takes the control characters out of notes. A text that has nothing else is no notes. */
export const cleanNotes = (text: string): string | undefined =>
  tidyNotes(text.replace(/(?![\t\r\n])\p{Cc}/gu, ' ').trimStart());

export function parseAfter(list: string): string[] {
  const ids = [...new Set(list.split(',').map((id) => id.trim()))].filter(Boolean);
  if (ids.length === 0 || ids.length > MOST_AWAITED)
    throw refuseWrite('invalid', `Give the ids of 1 to ${MOST_AWAITED} tasks to wait for.`);
  return ids;
}
