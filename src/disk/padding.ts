// A file that is changed in place is padded with a blank line, so that both versions have one length.
import { decode, isUtf16 } from '../markdown/text/encoding';

/** Adds a blank line, in the note's own encoding, that brings it to this length. */
export function padded(bytes: Buffer, length: number): Buffer {
  const missing = length - bytes.length;
  if (missing === 0) return bytes;
  const isWide = isUtf16(bytes) && missing % 2 === 0;
  const blank = Buffer.from(blankLine(isWide ? missing / 2 : missing), isWide ? 'utf16le' : 'utf8');
  const isBigEndian = isWide && bytes[0] === 0xfe;
  return Buffer.concat([bytes, isBigEndian ? blank.swap16() : blank]);
}

const blankLine = (length: number): string => `${' '.repeat(length - 1)}\n`;

/** Removes the blank line that a write added, which another program may have read and saved. */
export function withoutPadding(bytes: Buffer, before: Buffer, after: Buffer): Buffer {
  if (before.length === after.length) return bytes;
  const [shorter, longer] = before.length < after.length ? [before, after] : [after, before];
  const whole = padded(shorter, longer.length);
  const added = whole.subarray(shorter.length);
  const version = [before, after].find((each) => bytes.equals(Buffer.concat([each, added])));
  if (version) return version;

  const { text, encode } = decode(bytes);
  const own = decode(shorter).text;
  const padding = decode(whole).text.slice(own.length);
  // A lone line break cannot be told from one that the user typed.
  if (!encode || padding.length < 2) return bytes;
  // The padding is a line of its own, unless the note had no final line break. Spaces that end any other line are the user's.
  const unended = own.slice(own.lastIndexOf('\n') + 1);
  const isPadded = (line: string): boolean => line === padding || line === unended + padding;
  const lines = text.split(/(?<=\n)/);
  const hadSuchLines = decode(before)
    .text.split(/(?<=\n)/)
    .filter(isPadded).length;
  if (lines.filter(isPadded).length <= hadSuchLines) return bytes;

  const at = lines.findLastIndex(isPadded);
  const [kept, rest] = [lines[at] === padding ? '' : unended, lines.slice(at + 1).join('')];
  // After an unended line, the padding's break may be all that sets a new line apart.
  const lineBreak = kept && /^[^\r\n]/.test(rest) ? '\n' : '';
  return encode(lines.slice(0, at).join('') + kept + lineBreak + rest);
}

export function firstDifference(a: Buffer, b: Buffer): number {
  const length = Math.min(a.length, b.length);
  let at = 0;
  while (at < length && a[at] === b[at]) at++;
  return at;
}

/** Says whether a file is on the way between two contents, where a killed or late writer could leave it. */
export function isPartWay(bytes: Buffer, before: Buffer, after: Buffer): boolean {
  const length = Math.max(before.length, after.length);
  if (bytes.length > length || bytes.length < Math.min(before.length, after.length)) return false;
  const [from, to] = [padded(before, length), padded(after, length)];
  if (bytes.length < length)
    return (
      (bytes.length >= before.length || bytes.length === after.length) &&
      from.subarray(0, bytes.length).equals(bytes)
    );
  // A write and its rollback both run from the start, so either version can be the first part.
  const isMix = (front: Buffer, back: Buffer): boolean => {
    const at = firstDifference(bytes, front);
    return bytes.subarray(at).equals(back.subarray(at));
  };
  return isMix(to, from) || isMix(from, to);
}
