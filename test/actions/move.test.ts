import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { act } from '../support/actions';
import { makeVault, note, tempFolder, TODAY } from '../support/vault';

const SHED = 'Projects/Shed.md';

test.each([
  [
    'a Tasks section',
    note('## Tasks', '- [ ] Roof', '', '## Log', '- x'),
    note('## Tasks', '- [ ] Roof', '- [ ] Paint', '', '## Log', '- x'),
  ],
  [
    'its last task',
    note('## Next', '* [ ] Roof', '  - felt', 'Prose', '', '## Done', '- [x] Base'),
    undefined,
  ],
  [
    'a note with sections and no task',
    note('## Log', '- x'),
    note('## Log', '- x', '', '## Tasks', '- [ ] Paint'),
  ],
  ['front matter alone', '---\r\na: 1\r\n---', '---\r\na: 1\r\n---\r\n\r\n- [ ] Paint'],
])(
  'a task goes after %s',
  async (_, before, after = before.replace('Prose\n', 'Prose\n* [ ] Paint\n')) => {
    const vault = makeVault({ [TODAY]: '- [ ] Paint\n- [ ] Stay\n', [SHED]: before });
    await act(vault, 'move', 'Paint', { target: 'SHED' });
    expect([vault.read(), vault.read(SHED)]).toEqual(['- [ ] Stay\n', after]);
    await undo(vault.app);
    await perform(vault.app, { action: 'add', values: { text: 'Paint', to: 'Shed' } });
    expect(vault.read(SHED)).toBe(after);
  },
);

test.each([
  [
    note('- Top', '\t- [ ] Paint', '\t\t- [ ] Sand', '', '\t\tA note.', '\t- [ ] Stay'),
    note('- [ ] Paint', '\t- [ ] Sand', '', '\tA note.'),
  ],
  [
    note(
      '> [!todo]',
      '> 2. [ ] Stay',
      '>',
      '> 3. [ ] Paint',
      '>    - [ ] Sand',
      '',
      '> Other',
    ).replace('2.', '1.'),
    note('- [ ] Paint', '   - [ ] Sand'),
  ],
  [
    note('- [ ] Paint', '  ```', '  - code', '  ```', '> Quote', '- [ ] Stay'),
    note('- [ ] Paint', '  ```', '  - code', '  ```'),
  ],
  ['- [ ] Stay\r\n- [ ] Paint\r\n  - [ ] Sand', note('- [ ] Paint', '  - [ ] Sand')],
  [
    note('- [ ] Stay', '## Captures', '- Paint', '  - which colour?'),
    note('- [ ] Paint', '  - which colour?'),
  ],
])('it takes what is nested in it, and nothing else: %j', async (before, moved) => {
  const vault = makeVault({ [TODAY]: before });
  const { task, notices } = await act(vault, 'move', 'Paint', { target: 'Notes/New.md' });
  expect([vault.read('Notes/New.md'), task.path, notices]).toEqual([
    moved,
    'Notes/New.md',
    ['Created Notes/New.md.'],
  ]);
  expect(vault.read()).toContain('Stay');
  await undo(vault.app);
  expect([vault.read(), existsSync(vault.file('Notes'))]).toEqual([before, false]);
});

test('a capture moves to Tasks within its own note, and a task that is there stays', async () => {
  const vault = makeVault({ [TODAY]: note('## Tasks', '- [ ] One', '## Captures', '- Two') });
  const { tasks } = await act(vault, 'move', ['Two', 'One'], { target: 'today' });
  expect(vault.read()).toBe(note('## Tasks', '- [ ] One', '- [ ] Two', '## Captures'));
  expect(tasks).toMatchObject([{ kind: 'task', line: 3 }, { line: 2 }]);
  expect((await act(vault, 'move', 'Two', { target: TODAY })).changed).toBe(false);
});

test('whatever is moved, no word is lost, and undo restores both notes', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(
        fc.tuple(
          fc.constantFrom('', '  ', '    ', '\t'),
          fc.constantFrom('- [ ] ', '- [ ] ', '1. [ ] ', '- ', '', '## '),
        ),
        { minLength: 1, maxLength: 7 },
      ),
      fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
      async (rows, picks) => {
        const before = note(
          '- [ ] first',
          ...rows.map(([indent, marker], index) => `${indent}${marker}word${index}`),
        );
        const vault = makeVault({ 'A.md': before, [SHED]: '- [ ] Roof\n' });
        const tasks = (await allTasks(vault.app)).tasks.filter(({ path }) => path === 'A.md');
        await act(
          vault,
          'move',
          picks.map((pick) => tasks[pick % tasks.length].title),
          { target: 'Shed' },
        );
        const wordsOf = (text) => text.match(/word\d|first/g).sort();
        expect(wordsOf(vault.read('A.md') + vault.read(SHED))).toEqual(wordsOf(before));
        expect((await allTasks(vault.app)).tasks).toHaveLength(tasks.length + 1);
        await undo(vault.app);
        expect([vault.read('A.md'), vault.read(SHED)]).toEqual([before, '- [ ] Roof\n']);
      },
    ),
    { seed: 13, numRuns: 25 },
  ));

test.each([
  ['../Out.md', /not a place in the vault/],
  ['/etc/out.md', /not a place in the vault/],
  ['Linked/Out.md', /leads out of the vault/],
  ['.git/x.md', /hidden, excluded/],
  ['Templates/Day.md', /hidden, excluded/],
  ['Shd', /no project or note "Shd".*Shed/],
  ['Open.md', /never closed/],
])('a move to %s is refused', async (target, reason) => {
  const vault = makeVault({
    'A.md': '- [ ] Paint\n',
    [SHED]: 'x\n',
    'Templates/Day.md': 'x\n',
    'Open.md': '```\n',
  });
  symlinkSync(tempFolder(), vault.file('Linked'));
  await expect(act(vault, 'move', 'Paint', { target })).rejects.toThrow(reason);
  expect(vault.read('A.md')).toBe('- [ ] Paint\n');
});

test('an inbox note is filed byte for byte, and undo brings it back', async () => {
  const bytes = Buffer.from('\ufeffSee [[Home]]\n', 'utf16le');
  const vault = makeVault({
    [SHED]: 'x\n',
    'Inbox/x.txt': '',
    'Home.md': '[[Inbox/A quote|it]] [q](Inbox/A%20quote.md) [[A quote]]\n',
  });
  writeFileSync(vault.file('Inbox/A quote.md'), bytes);
  const { task, notices } = await act(vault, 'move', 'A quote', { target: 'Shed' });
  expect([task.path, notices]).toEqual([
    'Projects/Shed/A quote.md',
    ['Updated 2 links in 1 note.'],
  ]);
  expect([readFileSync(vault.file(task.path)), (await vault.briefing()).inbox]).toEqual([
    bytes,
    [],
  ]);
  await undo(vault.app);
  expect([
    readFileSync(vault.file('Inbox/A quote.md')),
    existsSync(vault.file('Projects/Shed')),
  ]).toEqual([bytes, false]);
});

test("filing takes neither another note's name nor the place of a project's note", async () => {
  const vault = makeVault({
    [SHED]: 'mine\n',
    'Projects/Shed/quote.md': 'old\n',
    '4 Archive/x.md': 'x\n',
    'Inbox/Quote.md': 'new\n',
    'Inbox/Shed.md': 'idea\n',
    'Inbox/Spam.md': 'x\n',
  });
  const { tasks } = await act(vault, 'move', ['Quote', 'Shed'], { target: 'Shed' });
  expect(tasks.map(({ path }) => path)).toEqual([
    'Projects/Shed/Quote (2).md',
    'Projects/Shed/Shed (2).md',
  ]);
  await expect(act(vault, 'done', 'Spam')).rejects.toThrow(/whole note/);
  await expect(act(vault, 'move', 'Spam', { target: 'Nowhere' })).rejects.toThrow(
    /no project or folder/,
  );
  expect((await act(vault, 'move', 'Spam', { target: 'Archive/' })).path).toBe('4 Archive/Spam.md');
  vault.write({ 'Inbox/Spam.md': 'another\n' });
  await expect(undo(vault.app)).rejects.toThrow(/another note is now at/);
});
