// Adding a task and editing one both take notes, and tasks to wait for.
import { Refusal } from '../../core/refusal';
import { tidyNotes } from '../../core/task-notes';
import { checkText } from '../../core/text';
import { optional } from './action';

/** A line holds no more ids than this after its ⛔. */
const MOST_AWAITED = 50;

export const NOTES_AND_AFTER = [
  optional('notes', 'text', 'Text to add under it.'),
  optional('after', 'id', 'The id of a task to finish first.'),
];

export function parseNotes(text: string): string {
  checkText(text);
  return tidyNotes(text.replace(/(?![\t\r\n])\p{Cc}/gu, ' ').trimStart()) ?? '';
}

export function parseAfter(list: string): string[] {
  const ids = [...new Set(list.split(',').map((id) => id.trim()))].filter(Boolean);
  if (ids.length === 0 || ids.length > MOST_AWAITED)
    throw new Refusal('invalid', 'Give the ids of 1 to 50 tasks to wait for. Nothing was written.');
  return ids;
}
