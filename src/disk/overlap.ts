// What to make of a file that another program saved while it was being changed in place.
import { firstDifference, NEWLINE, padded, paddingBetween } from './padding';

/** Removes the blank line that the write added, which the other program may have read and saved. */
export function withoutPadding(bytes: Buffer, before: Buffer, after: Buffer): Buffer {
  const padding = paddingBetween(before, after);
  // A lone line break cannot be told from one that the user typed.
  if (padding.length < 2 || countParts(padding, bytes) <= countParts(padding, before)) return bytes;
  const at = bytes.lastIndexOf(padding);
  const rest = bytes.subarray(at + padding.length);
  // In a note with no final line break, the padding's break is all that sets a new line apart.
  const joinsLines = rest.length > 0 && before.at(-1) !== NEWLINE && !/^[\r\n]/.test(asText(rest));
  return Buffer.concat([bytes.subarray(0, at), Buffer.from(joinsLines ? '\n' : ''), rest]);
}

/** Removes what an overlapping write left in another program's save, and none of that program's text. */
export function withoutLeftovers(bytes: Buffer, before: Buffer, after: Buffer): Buffer {
  const length = Math.max(before.length, after.length);
  const unpadded = withoutPadding(bytes, before, after);
  if (unpadded !== bytes || bytes.length !== length) return unpadded;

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

/** Whether the other program's text has the change in it. */
export function hasChange(bytes: Buffer, before: Buffer, after: Buffer): boolean {
  const start = before.subarray(0, firstDifference(before, after)).lastIndexOf(NEWLINE) + 1;
  const countIn = (version: Buffer, line: string | undefined): number =>
    textLines(version).filter((each) => each === line).length;
  const distanceFrom = (version: Buffer): number =>
    [before, after]
      .map((each) => textLines(each.subarray(start))[0])
      .reduce((sum, line) => sum + Math.abs(countIn(bytes, line) - countIn(version, line)), 0);
  return distanceFrom(after) < distanceFrom(before);
}

/** Whether the file has every line of one version or of the other, and the write covered no other text. */
export function isWhole(bytes: Buffer, before: Buffer, after: Buffer): boolean {
  // If the write landed on a longer save, the end of that save shows after it. An appended line would be new.
  const rest =
    firstDifference(bytes, after) === after.length ? bytes.subarray(after.length) : Buffer.of();
  if (
    rest.length > 0 &&
    asText(before)
      .trimEnd()
      .endsWith(textLines(rest).at(-1) ?? '')
  )
    return false;
  const lines = new Set(textLines(bytes));
  return [before, after].some((version) => textLines(version).every((line) => lines.has(line)));
}

/** Whether the file has the last line of the version that it was saved from. */
export function hasEnding(bytes: Buffer, before: Buffer, after: Buffer): boolean {
  const version = hasChange(bytes, before, after) ? after : before;
  return asText(bytes).includes(textLines(version).at(-1) ?? '');
}

/** One character for each byte, which compares alike in any encoding. */
const asText = (bytes: Buffer): string => bytes.toString('latin1');

const countParts = (part: Buffer, bytes: Buffer): number =>
  asText(bytes).split(asText(part)).length;

const textLines = (bytes: Buffer): string[] =>
  asText(bytes)
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
