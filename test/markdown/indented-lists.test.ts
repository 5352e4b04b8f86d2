import fc from 'fast-check';
import { expect, test } from 'vitest';
import { undo } from '../../src/changes/undo';
import { parseNote } from '../../src/markdown/notes/note';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';
import { act, addTask, capture } from '../support/actions';
import { DAY, TODAY, makeVault, note, titles } from '../support/vault';

/** Each task's title, after that of the item that it is nested in. */
const read = (text) =>
  parseNote(text, { syntax: DEFAULT_SYNTAX, isDaily: false }).entries.map(({ title, place }) =>
    place.parent ? `${place.parent}>${title}` : title,
  );

test.each([
  ['a heading', '# H\n'],
  ['a setext heading', 'H\n---\n'],
  ['a line of text', 'To do:\n'],
  ['a rule', 'Text\n\n***\n'],
  ['front matter', '---\na: b\n---\n'],
  ['a fence', '```\ncode\n```\n'],
  ['a comment', '%%\nremark\n%%\n'],
  ['the top of the note', ''],
])('under %s, an indented list reads as it would at the margin', (_, above) => {
  const line = fc.constantFrom('- [ ] a', '\t- [ ] b', '  - c', '2. [ ] d', '', 'text', '```');
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 8 }),
      fc.constantFrom('\t', '\t\t', '    ', '        '),
      fc.constantFrom('\n', '\r\n'),
      (rest, indent, lineBreak) => {
        const lines = ['- [ ] first', ...rest];
        const indented = above + lines.map((each) => each && indent + each).join('\n');
        expect(read(indented.replaceAll('\n', lineBreak))).toEqual(read(above + lines.join('\n')));
      },
    ),
  );
  expect(read(`${above}\t- [ ] a\n\t\t- [ ] b\n\n\t- [ ] c`)).toEqual(['a', 'a>b', 'c']);
  expect(read(`${above}\n\t- [ ] a\n\t- [ ] b`)).toEqual([]);
});

test.each([
  ['in a callout', '> [!todo]\n>     - [ ] a\n>\n>     - [ ] b', ['a', 'b']],
  ['after a blank line of a quote', '> Text\n>\n>     - [ ] a', []],
  ['led by a plain bullet', '# H\n\t- Shed\n\t\t- [ ] a', ['Shed>a']],
  ['numbered', 'Text\n\t3. [ ] a\n\t4. [ ] b', ['a', 'b']],
  ['too far under an item', '- [ ] a\n\t\t- [ ] b\n\t- [ ] c', ['a', 'a>b', 'a>c']],
  ['with less indent later', '# H\n\t\t- [ ] a\n\n\t- [ ] b\n- [ ] c', ['a', 'b', 'c']],
  ['followed by text and code', '# H\n\t- [ ] a\n\nText\n\n\t- [ ] b', ['a']],
  ['inside indented code', '# H\n\tcode\n\t- [ ] a', []],
  ['inside an indented fence', 'Text\n\t```\n\t- [ ] a\n\t```', []],
])('an indented list %s', (_, text, expected) => expect(read(text)).toEqual(expected));

test('additions and next instances join an indented list', async () => {
  const vault = makeVault({
    [TODAY]: note('## Tasks', `\t- [ ] Oil 🔁 every day 📅 ${DAY}`, '## Captures', '\t- Idea'),
  });
  await addTask(vault.app, 'Sand');
  await capture(vault.app, 'Thought');
  await act(vault, 'done', 'Oil');
  expect(vault.read()).toBe(
    note(
      '## Tasks',
      '\t- [ ] Oil 🔁 every day 📅 2026-05-14',
      `\t- [x] Oil 🔁 every day 📅 ${DAY} ✅ ${DAY}`,
      '\t- [ ] Sand',
      '## Captures',
      '\t- Thought',
      '\t- Idea',
    ),
  );
});

test('moving the first tasks of an indented list leaves the rest a list', async () => {
  const before = note('## Tasks', '\t- [ ] A', '\t\t- [ ] A1', '', '\t- [ ] B', '', '\t- [ ] C');
  const vault = makeVault({ [TODAY]: before, 'Shed.md': note('Jobs:', '    - [ ] Z') });
  await act(vault, 'move', ['A', 'B'], { target: 'Shed.md' });
  expect(vault.read()).toBe(note('## Tasks', '\t- [ ] C'));
  expect(read(vault.read('Shed.md'))).toEqual(['Z', 'A', 'A>A1', 'B']);
  await undo(vault.app);
  expect(vault.read()).toBe(before);
});

test('a move that would turn the tasks that stay into text is refused', async () => {
  const vault = makeVault({ [TODAY]: note('Jobs:', '1. [ ] A', '2. [ ] B'), 'Shed.md': '' });
  await expect(act(vault, 'move', 'A', { target: 'Shed.md' })).rejects.toThrow(/“B”/);
  expect(titles((await vault.briefing()).today)).toEqual(['A', 'B']);
});
