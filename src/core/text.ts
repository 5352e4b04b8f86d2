import { refuseWrite } from './failures';
import { Refusal } from './refusal';

export const LONGEST_TEXT = 8 * 1024;

/** Refuses text that is empty, or too long to be a title or a bullet. */
export function checkText(text: string): void {
  const bytes = Buffer.byteLength(text);
  if (bytes > LONGEST_TEXT)
    throw refuseWrite('too-large', `That text is ${bytes} bytes, over the limit of 8 KiB.`);
  if (!/[^\s\p{Cc}]/u.test(text)) throw new Refusal('invalid', 'There is no text to add.');
}

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** Writes a regular expression that matches this very text. */
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
