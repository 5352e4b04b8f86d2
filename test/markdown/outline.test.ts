import { Parser } from 'commonmark';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, mayHoldCheckbox } from '../../src/markdown/text/encoding';
import { parseNote } from '../../src/markdown/notes/note';
import { scanOutline } from '../../src/markdown/outline/outline';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';

const parse = (text, isDaily = false) => parseNote(text, { syntax: DEFAULT_SYNTAX, isDaily });
const taskLines = (text) => parse(text).entries.map(({ item }) => item.line);

/** By the reference parser: list items whose own first line is text that starts with a box. */
function referenceTaskLines(text) {
  const lines = text.split('\n');
  const walker = new Parser().parse(text).walker();
  const found = [];
  for (let step; (step = walker.next());) {
    const { type, firstChild, sourcepos } = step.node;
    if (!step.entering || type !== 'item' || !['paragraph', 'heading'].includes(firstChild?.type))
      continue;
    const [line, column] = firstChild.sourcepos[0];
    if (line === sourcepos[0][0] && /^\[[ x]\] /.test(lines[line - 1].slice(column - 1)))
      found.push(line);
  }
  return found;
}

const anyLine = fc
  .tuple(
    fc.array(
      fc.constantFrom(
        ' ',
        '  ',
        '   ',
        '    ',
        '\t',
        '>',
        '> ',
        '- ',
        '-\t',
        '*  ',
        '+     ',
        '1. ',
        '2) ',
        '10. ',
      ),
      { maxLength: 4 },
    ),
    fc.constantFrom(
      '[ ] task',
      '[x] task',
      '- [ ] task',
      '- [ ] task',
      'text',
      '',
      '',
      '-',
      '```',
      '````',
      '``` js',
      '```a`',
      '~~~',
      '# Title',
      '---',
      '===',
      '* * *',
      '[a](b)',
    ),
  )
  .map(([prefix, content]) => prefix.join('') + content);
// The first line keeps `---` from opening front matter, of which CommonMark knows nothing.
const anyNote = fc
  .array(anyLine, { maxLength: 14, size: 'max' })
  .map((lines) => ['', ...lines].join('\n'));

/** An indented list or fence with no blank line before it, where the scanner departs from CommonMark. */
function hasMargin(text) {
  const lines = text.split('\n');
  const { indentedLists, codeBlocks } = scanOutline(text);
  const isIndented = (line) => /(?: {4}|\t) *[`~]/.test(lines[line - 1]);
  const starts = [...indentedLists, ...codeBlocks.map(({ line }) => line).filter(isIndented)];
  return starts.some((line) => /[^\s>]/.test(lines[line - 2]));
}

test('it agrees with the CommonMark reference parser about what is a task', () => {
  let tasksSeen = 0;
  fc.assert(
    fc.property(anyNote, (text) => {
      fc.pre(!hasMargin(text));
      const expected = referenceTaskLines(text);
      tasksSeen += expected.length;
      expect(taskLines(text)).toEqual(expected);
    }),
    { numRuns: 10_000 },
  );
  expect(tasksSeen).toBeGreaterThan(5000);
});

test('line ends make no difference, and the byte search misses no task', () => {
  fc.assert(
    fc.property(anyNote, fc.constantFrom('\r\n', '\r'), (text, lineBreak) => {
      const saved = text.replaceAll('\n', lineBreak);
      expect(taskLines(saved)).toEqual(taskLines(text));
      expect(mayHoldCheckbox(Buffer.from(saved)) || taskLines(text).length === 0).toBe(true);
    }),
  );
});

test('it never throws on arbitrary bytes, and what it can write back is the same bytes', () => {
  const pieces = fc.oneof(
    fc.uint8Array({ maxLength: 6 }),
    fc
      .constantFrom(
        '- [ ] ',
        '\n',
        '\r',
        '📅',
        '[due::',
        '%%',
        '<!--',
        '## Captures\n- ',
        '\ufeff',
        '🔁 every',
      )
      .map((text) => Buffer.from(text)),
    fc.constantFrom([0xff, 0xfe], [0xfe, 0xff]).map((mark) => Buffer.from(mark)),
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30, size: 'max' }), (parts) => {
      const bytes = Buffer.concat(parts);
      const { text, encode } = decode(bytes);
      expect(parse(text, true).entries.every(({ title }) => title !== '')).toBe(true);
      if (encode) expect(encode(text)).toEqual(bytes);
    }),
    { numRuns: 3000 },
  );
});

test.each([
  ['front matter', '---\nx:\n- [ ] a\n---\n- [ ] b', [5]],
  ['a rule that only looks like front matter', '---\n- [ ] a', [2]],
  ['comments of several lines', '%%\n- [ ] a\n%%\n<!-- x\n\n- [ ] b\n-->\n- [ ] c', [8]],
  ['half a comment within a line', '- [ ] a %% x\n- [ ] b <!--\n- [ ] c', [1, 2, 3]],
  ['a comment that closes on its line', '%% x %%\n- [ ] a', [2]],
  ['a callout', '> [!todo]\n> - [ ] a', [2]],
  ['no-break spaces', '-\u00a0[\u00a0]\u00a0a\n\u00a0\u00a0- [ ] b', [1, 2]],
  ["vscode-journal's empty box", '- [] a', [1]],
  ['any symbol', '- [?] a\n- [🔥] b', [1, 2]],
  [
    'links, and boxes with no text',
    '- [a](b) c\n- [[d]] e\n- [ ]\n- [ ] 📅 2026-05-13\n- [x]f',
    [],
  ],
])('%s', (_, text, expected) => {
  expect(taskLines(text)).toEqual(expected);
});

test('a fence that is never closed says which tasks it hides', () => {
  expect(parse('- [ ] a\n```\n- [ ] b').flaws).toEqual([
    { code: 'malformed', line: 2, message: expect.stringContaining('never closed') },
  ]);
  expect(parse('```\ncode').flaws).toEqual([]);
});
