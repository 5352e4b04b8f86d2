import { isUtf16 } from '../markdown/text/encoding';
import { firstDifference, padded, withoutPadding } from './padding';

const NEWLINE = 0x0a;

/** Removes what an overlapping write left in another program's save, and none of that program's text. */
export function withoutLeftovers(bytes: Buffer, before: Buffer, after: Buffer): Buffer {
  const length = Math.max(before.length, after.length);
  const unpadded = withoutPadding(bytes, before, after);
  // In UTF-16 a zero is part of a character, and no sign of a gap.
  if (unpadded !== bytes || bytes.length !== length || isUtf16(after)) return unpadded;

  // The other program emptied the file, the write landed, and that program's shorter text covered only its start.
  const written = padded(after, length);
  const start = firstDifference(before, after);
  let end = length;
  while (end > start && bytes[end - 1] === written[end - 1]) end--;
  if (end === start && start > 0 && bytes[end - 1] === 0)
    return bytes.subarray(0, bytes.indexOf(0));
  while (end < length && before.at(-1) === NEWLINE && bytes[end - 1] !== NEWLINE) end++;
  const [kept, rest] = [bytes.subarray(0, end), bytes.subarray(end)];
  const words = rest.toString().trim();
  const isOurs =
    kept.includes(words) || (!before.includes(words) && !kept.equals(written.subarray(0, end)));
  return isOurs ? kept : bytes;
}
