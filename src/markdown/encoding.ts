import { isUtf8 } from 'node:buffer';

/** A note's text, and the way back to bytes in the form that it was saved in. */
export interface Decoded {
  /** Without its byte-order mark. */
  text: string;
  /** Undefined when some bytes are not valid, so that writing the text back would damage them. */
  encode: ((text: string) => Buffer) | undefined;
}

const BYTE_ORDER_MARK = '\ufeff';

export function decode(bytes: Buffer): Decoded {
  if (isUtf16(bytes)) {
    const ordered = (buffer: Buffer): Buffer =>
      bytes[0] === 0xfe ? Buffer.from(buffer).swap16() : buffer;
    const whole = bytes.subarray(0, bytes.length - (bytes.length % 2));
    const encode = (text: string): Buffer =>
      ordered(Buffer.from(BYTE_ORDER_MARK + text, 'utf16le'));
    const text = ordered(whole).toString('utf16le', 2);
    return { text, encode: whole.length === bytes.length ? encode : undefined };
  }
  const mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? BYTE_ORDER_MARK : '';
  const isSound = isUtf8(bytes) && !startsWithZero(bytes);
  return {
    text: bytes.toString('utf8', Buffer.byteLength(mark)),
    encode: isSound ? (text) => Buffer.from(mark + text) : undefined,
  };
}

/**
 * False only if a note certainly has no checkbox. Most have none, and finding that out from the
 * bytes costs a fraction of decoding them.
 */
export function mayHoldCheckbox(bytes: Buffer): boolean {
  if (isUtf16(bytes) || startsWithZero(bytes)) return true;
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

const isUtf16 = (bytes: Buffer): boolean =>
  (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);

/** The sign of UTF-16 with no mark, which would otherwise pass for UTF-8 with no tasks in it. */
const startsWithZero = (bytes: Buffer): boolean => bytes[0] === 0 || bytes[1] === 0;
