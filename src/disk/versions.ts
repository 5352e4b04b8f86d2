// Compares, line by line, what another program saved with the versions before and after a write.
import { decode } from '../markdown/text/encoding';

/** Says whether a save that overlapped the write more likely started from the new text than the old. */
export function hasChange(bytes: Buffer, before: Buffer, after: Buffer): boolean {
  const [lines, was, is] = [textLines(bytes), textLines(before), textLines(after)];
  const first = countCommon(was, is);
  const distanceFrom = (version: string[]): number =>
    [was[first], is[first]].reduce(
      (sum, line) => sum + Math.abs(count(line, lines) - count(line, version)),
      0,
    );
  return distanceFrom(is) < distanceFrom(was);
}

/** Finds which version was edited to give these bytes, unless that is in doubt or the write is half made. */
export function findVersionEdited(
  bytes: Buffer,
  before: Buffer = Buffer.of(),
  after: Buffer = Buffer.of(),
): 'before' | 'after' | undefined {
  const [lines, was, is] = [textLines(bytes), textLines(before), textLines(after)];
  const [inNow, inWas, inIs] = [tally(lines), tally(was), tally(is)];
  const changed = [...was, ...is].filter((line) => inWas.get(line) !== inIs.get(line));
  if (changed.length === 0) return undefined;
  const agreesWith = (version: Map<string, number>): boolean =>
    changed.every((line) => inNow.get(line) === version.get(line));

  // A write begins at the first line that differs, so a write that had begun would have spoilt that
  // line.
  const first = countCommon(was, is);
  const [oldLine, newLine] = [was[first], is[first]];
  const hasBegun =
    oldLine === undefined
      ? lines.some((line) => !inWas.has(line) && newLine?.startsWith(line))
      : !inNow.has(oldLine);
  if (agreesWith(inWas) && !hasBegun) return 'before';

  // A write goes on to the end of the note, so all of that must be there. The line above it shows
  // that a line which was to be removed has not merely been reworded. An empty line stands for the
  // note's start.
  const join = (some: string[]): string => `\n${some.join('\n')}\n`;
  const [text, written] = [join(['', ...lines]), join(['', ...is].slice(first))];
  const isWritten = first < is.length ? text.includes(written) : text.endsWith(written);
  return agreesWith(inIs) && isWritten ? 'after' : undefined;
}

/** Says whether the file has every line of one version or of the other, and the write covered no other text. */
export function isWhole(bytes: Buffer, before: Buffer, after: Buffer): boolean {
  const [text, was, is] = [decode(bytes).text, decode(before).text, decode(after).text];
  // If the write landed on a longer save, the end of that save shows after it. An appended line would be new.
  const rest = text.startsWith(is) ? text.slice(is.length) : '';
  if (rest && was.trimEnd().endsWith(splitText(rest).at(-1) ?? '')) return false;
  const lines = new Set(splitText(text));
  return [was, is].some((version) => splitText(version).every((line) => lines.has(line)));
}

/** Says whether the file has the last line of the version that it was saved from. */
export function hasEnding(bytes: Buffer, before: Buffer, after: Buffer): boolean {
  const version = hasChange(bytes, before, after) ? after : before;
  return decode(bytes).text.includes(textLines(version).at(-1) ?? '');
}

/** Splits a text into its lines that are not blank, trimmed. */
const splitText = (text: string): string[] =>
  text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);

const textLines = (bytes: Buffer): string[] => splitText(decode(bytes).text);

const count = (line: string | undefined, lines: string[]): number =>
  lines.filter((each) => each === line).length;

function tally(lines: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

/** Counts the lines that both versions start with. */
function countCommon(a: string[], b: string[]): number {
  const index = a.findIndex((line, at) => line !== b[at]);
  return index < 0 ? a.length : index;
}
