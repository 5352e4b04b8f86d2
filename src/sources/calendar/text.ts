import { decode, isUtf16 } from '../../markdown/text/encoding';

/** In UTF-8, a character has up to three bytes after its first, and no other byte is in their range. */
const FOLDED_TAIL = /(?:\r?\n[ \t][\x80-\xbf]{1,3}){1,3}/g;
const TAIL_BYTE = /[\x80-\xbf]/g;

/** Turns the bytes of a file or a feed into text. */
export const decodeCalendar = (bytes: Buffer): string =>
  decode(isUtf16(bytes) ? bytes : joinSplitCharacters(bytes)).text;

/**
 * Some programs fold a line in the middle of a character, as RFC 5545 warns. Such a fold is moved to
 * the character's end and not removed, so that problems give the file's own line numbers.
 */
function joinSplitCharacters(bytes: Buffer): Buffer {
  const joined = bytes
    .toString('latin1')
    .replace(FOLDED_TAIL, (tail) => tail.replace(/[\r\n \t]/g, '') + tail.replace(TAIL_BYTE, ''));
  return Buffer.from(joined, 'latin1');
}
