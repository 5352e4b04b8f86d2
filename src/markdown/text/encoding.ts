import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';

/** A decoded note has its text, and the way back to bytes in the form that it was saved in. */
export interface Decoded {
  /** The text has no byte-order mark. */
  text: string;
  /** There is no way back when some bytes are not valid, since writing the text would damage them. */
  encode: ((text: string) => Buffer) | undefined;
}

const BYTE_ORDER_MARK = '\ufeff';
const REPLACEMENT_CHARACTER = '\ufffd';

const ENCODERS = {
  'utf-8': (text: string) => Buffer.from(text),
  'utf-16le': (text: string) => Buffer.from(utf16fromStringLoose(text, 'uint8-le')),
  'utf-16be': (text: string) => Buffer.from(utf16fromStringLoose(text, 'uint8-be')),
};

/** Decodes as the Encoding Standard does: as UTF-8, unless a byte-order mark says otherwise. */
export function decode(bytes: Buffer): Decoded {
  const text = legacyHookDecode(bytes);
  const marked = getBOMEncoding(bytes);
  const encode = (next: string): Buffer =>
    marked ? ENCODERS[marked](BYTE_ORDER_MARK + next) : Buffer.from(next);
  // Invalid bytes always decode to the replacement character, so a text without one needs no trial.
  const survives = !text.includes(REPLACEMENT_CHARACTER) || encode(text).equals(bytes);
  return { text, encode: survives ? encode : undefined };
}

export const isUtf16 = (bytes: Buffer): boolean => (getBOMEncoding(bytes) ?? 'utf-8') !== 'utf-8';

/**
 * Returns false only if a note certainly has no checkbox. Most have none, and finding that out from
 * the bytes costs a fraction of decoding them.
 */
export function mayHoldCheckbox(bytes: Buffer): boolean {
  // The search below is for UTF-8 bytes.
  if (isUtf16(bytes)) return true;
  for (let at = bytes.indexOf(BRACKET); at >= 0; at = bytes.indexOf(BRACKET, at + 1)) {
    let before = at - 1;
    while (SPACE_BYTES.has(bytes[before])) before--;
    if (before < at - 1 && MARKER_BYTES.has(bytes[before]) && bytes[at + 1] !== BRACKET)
      return true;
  }
  return false;
}

const BRACKET = 0x5b;
const SPACE_BYTES = new Set<number | undefined>(Buffer.from(' \t\u00a0'));
const MARKER_BYTES = new Set<number | undefined>(Buffer.from('-*+.)'));
