// This file says what counts as a line of a note, and finds a note's lines in a tool's output.

/** Lists a text's lines without blank ones, trailing spaces or line breaks, since none of those holds work that could be lost. */
export const listLines = (text = ''): string[] =>
  text
    .replaceAll('\ufeff', '')
    .normalize()
    .split(/[\r\n]+/)
    .map((line) => line.trimEnd())
    .filter(Boolean);

/** A tool may print a line bare, after its number, or after its file's name as `grep` does. */
const PREFIXES = [
  /^/,
  /^ *\d+(?:\t|→|\. |: |\| )/,
  /^\d+[:-]/,
  /^.{1,500}?\.(?:md|markdown)[:-]\d+[:-]/i,
  /^.{1,500}?\.(?:md|markdown):/i,
];

/** Gemini CLI puts a label before an output. A note in UTF-16 is printed with a broken mark before it, and NULs. */
const NOISE = /^(?:<untrusted_context>\n)?(?:Output: )?\ufffd{0,2}|\0/g;

/** Lists the lines of a note that an output holds whole, in the output's order. */
export function findShownLines(note: string[], output: string): string[] {
  const known = new Set(note);
  const lines = listLines(output.replace(NOISE, ''));
  // A line of a numbered list looks like a numbered line, so the prefix that explains most is tried first.
  const guesses = PREFIXES.map((prefix) => lines.map((line) => line.replace(prefix, '')))
    .map((texts) => ({ texts, hits: texts.filter((text) => known.has(text)).length }))
    .sort((a, b) => b.hits - a.hits);
  const found = lines.map((_, index) =>
    guesses.map(({ texts }) => texts[index] ?? '').find((text) => known.has(text)),
  );
  const [first = '', second] = note;
  const [last = '', lastButOne] = note.slice(-2).reverse();
  return lines.flatMap((line, index) => {
    if (found[index] !== undefined) return found[index];
    // After a file with no final line break, whatever is printed next goes on in the same line.
    if (found[index - 1] === lastButOne && guesses[0]?.texts[index]?.startsWith(last)) return last;
    if (found[index + 1] === second && line.endsWith(first)) return first;
    // Clients trim an output, which takes the indent off its first line.
    return (index === 0 ? note.find((text) => text.trimStart() === line) : undefined) ?? [];
  });
}
