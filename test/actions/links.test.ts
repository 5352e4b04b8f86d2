import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { act } from '../support/actions';
import { makeVault, note, TODAY } from '../support/vault';

const SHED = { 'Projects/Shed/Shed.md': '- [ ] Sand\n' };
const same = (...texts) => texts.map((text) => [text, text]);
/** One note for a table of `[before, after]`, with a paragraph for each row. */
const column = (rows, index) => note(rows.map((row) => row[index]).join('\n\n'));

/** Moves an item, compares each note with its table, and then undoes it. */
async function expectRewritten(title, target, tables, others = {}, arrivals = {}) {
  const before = Object.entries(tables).map(([path, rows]) => [path, column(rows, 0)]);
  const vault = makeVault({ ...SHED, ...others, ...Object.fromEntries(before) });
  const change = await act(vault, 'move', title, { target });
  for (const [path, rows] of Object.entries(tables))
    expect(vault.read(arrivals[path] ?? path)).toBe(column(rows, 1));
  await undo(vault.app);
  for (const [path, text] of before) expect(vault.read(path)).toBe(text);
  for (const path of Object.values(arrivals)) expect(existsSync(vault.file(path))).toBe(false);
  return change;
}

describe('filing a note', () => {
  test('rewrites its own relative links, each in its style', () =>
    expectRewritten(
      'Idea',
      'Shed',
      {
        'Inbox/Idea.md': [
          ['![p](img/p.png "A [title]")', '![p](../../Inbox/img/p.png "A [title]")'],
          [
            '[![p](./img/p.png?raw=1)](Who.md#top)',
            '[![p](../../Inbox/img/p.png?raw=1)](../../Inbox/Who.md#top)',
          ],
          [
            '[a](<img/a (1).png>) [b](img/a%20(1).png)',
            '[a](<../../Inbox/img/a (1).png>) [b](../../Inbox/img/a%20(1).png)',
          ],
          [
            '[w](Who) [`f`](img/) [h](.files/h.pdf)',
            '[w](../../Inbox/Who) [`f`](../../Inbox/img/) [h](../../Inbox/.files/h.pdf)',
          ],
          ['[[./Who|w]] [[../Projects/Shed/Shed#^b]]', '[[../../Inbox/Who|w]] [[./Shed#^b]]'],
          [
            '[s](../Projects/Shed/Shed.md) [o](../../out.pdf)',
            '[s](Shed.md) [o](../../../out.pdf)',
          ],
          ['[ref]: img/p.png "t"', '[ref]: ../../Inbox/img/p.png "t"'],
          ['<img width="9" src="img/p.png">', '<img width="9" src="../../Inbox/img/p.png">'],
          ['![unsynced](img/q.png)', '![unsynced](../../Inbox/img/q.png)'],
          ['[[Inbox/Idea#Top]]', '[[Projects/Shed/Idea#Top]]'],
          ...same(
            '[[Who]] ![[p.png]] [[Inbox/Who]] [r](/Inbox/Who.md) [r](Inbox/Who.md) [[Missing]]',
            '[[#Top]] [t](#top) [me](Idea.md) [m](Missing.md) [e]()',
            '[u](https://example.com/Who.md) [u](example.com/a.html) [m](mailto:a@example.com)',
            '[^1]: Who.md',
            '[Asked]: Who.md has not answered',
          ),
        ],
      },
      {
        'Inbox/img/p.png': 'x',
        'Inbox/img/a (1).png': 'x',
        'Inbox/.files/h.pdf': 'x',
        'Inbox/Who.md': 'x\n',
      },
      { 'Inbox/Idea.md': 'Projects/Shed/Idea.md' },
    ));

  test("rewrites other notes' links by path, outside code", async () => {
    const { notices } = await expectRewritten(
      'My idea',
      "Sam's shed/",
      {
        'Notes/Home.md': [
          [
            `---\na: "[[Inbox/My idea]]"\nb: ['[[Inbox/My idea|x]]']\nc: it's [[Inbox/My idea]]\n---`,
            `---\na: "[[Sam's shed/My idea]]"\nb: ['[[Sam''s shed/My idea|x]]']\nc: it's [[Sam's shed/My idea]]\n---`,
          ],
          ['![[inbox/my idea.md#^b|it]]', "![[Sam's shed/my idea.md#^b|it]]"],
          [
            '| [[Inbox/My idea\\|it]] | ` |\n| [[Inbox/My idea]] | ` |',
            "| [[Sam's shed/My idea\\|it]] | ` |\n| [[Sam's shed/My idea]] | ` |",
          ],
          ['[a](../Inbox/My%20idea.md#a%20b)', "[a](../Sam's%20shed/My%20idea.md#a%20b)"],
          [
            '[a](</Inbox/My idea.md>) [b](Inbox/My%20idea.md)',
            "[a](</Sam's shed/My idea.md>) [b](Sam's%20shed/My%20idea.md)",
          ],
          ['- a `\n    - \\` [[Inbox/My idea]] `', "- a `\n    - \\` [[Sam's shed/My idea]] `"],
          ...same(
            '[[My idea]] [a](My%20idea.md) [[Inbox/My ideas]] \\[a](../Inbox/My%20idea.md)',
            '`[[Inbox/My idea]]` ``a ` [[Inbox/My idea]]\nb`` <code>[[Inbox/My idea]]</code>',
            '    [[Inbox/My idea]]',
            '> ~~~\n> [[Inbox/My idea]]\n> ~~~',
            '````\n```\n[[Inbox/My idea]]\n````',
          ),
        ],
      },
      { 'Inbox/My idea.md': 'x\n' },
    );
    expect(notices).toEqual(['Updated 10 links in 1 note.']);
  });

  test('follows a name that had to change, and leaves the links to its namesake', () =>
    expectRewritten(
      'Idea',
      'Shed',
      {
        'Home.md': [
          ['[[Idea#A|b]] [i](Inbox/Idea.md)', '[[Idea (2)#A|b]] [i](Projects/Shed/Idea%20(2).md)'],
        ],
        'Projects/Shed/Plan.md': [
          ['[[Inbox/Idea]]', '[[Projects/Shed/Idea (2)]]'],
          ...same('[[Idea]] [i](Idea.md)'),
        ],
      },
      { 'Inbox/Idea.md': 'new\n', 'Projects/Shed/Idea.md': 'old\n' },
    ));

  test('spells out a bare name that would lead to another note', () =>
    expectRewritten(
      'Idea',
      'Shed',
      {
        'Home.md': [['[[Idea]]', '[[Projects/Shed/Idea]]']],
        'Inbox/Idea.md': [['[[Plan]]', '[[Work/Plan]]']],
      },
      { 'Others/Idea.md': 'x\n', 'Work/Plan.md': 'x\n', 'Projects/Shed/Plan.md': 'x\n' },
      { 'Inbox/Idea.md': 'Projects/Shed/Idea.md' },
    ));

  test('keeps the links between notes that are filed together', () =>
    expectRewritten(
      ['A', 'B'],
      'Shed',
      { 'Inbox/A.md': same('[b](B.md)'), 'Inbox/B.md': [['[[Inbox/A]]', '[[Projects/Shed/A]]']] },
      {},
      { 'Inbox/A.md': 'Projects/Shed/A.md', 'Inbox/B.md': 'Projects/Shed/B.md' },
    ));

  test('matches a name however it is composed, and escapes what a path cannot hold', () =>
    expectRewritten(
      'Cafe\u0301',
      'C# é (x/',
      {
        'Home.md': [
          ['[c](Inbox/Caf%C3%A9.md)', '[c](C%23%20%C3%A9%20%28x/Caf%C3%A9.md)'],
          ['[[Inbox/Café]]', '[[Café]]'],
        ],
      },
      { 'Inbox/Cafe\u0301.md': 'x\n' },
    ));

  test("keeps each note's encoding and line ends", async () => {
    const saved = (text) => Buffer.from(`\ufeff${text}\r\n\r\nEnd`, 'utf16le');
    const vault = makeVault({ ...SHED, 'Inbox/x.txt': '' });
    writeFileSync(vault.file('Inbox/Idea.md'), saved('[h]: ../Home.md'));
    writeFileSync(vault.file('Home.md'), saved('[[Inbox/Idea]]'));
    const bytesOf = (...paths) => paths.map((path) => readFileSync(vault.file(path)));
    const before = bytesOf('Inbox/Idea.md', 'Home.md');
    await act(vault, 'move', 'Idea', { target: 'Shed' });
    expect(bytesOf('Projects/Shed/Idea.md', 'Home.md')).toEqual([
      saved('[h]: ../../Home.md'),
      saved('[[Projects/Shed/Idea]]'),
    ]);
    await undo(vault.app);
    expect(bytesOf('Inbox/Idea.md', 'Home.md')).toEqual(before);
  });

  test("follows it in a canvas's cards, and keeps the canvas's other bytes", async () => {
    const canvas = (folder) =>
      `{\n\t"nodes":[\n\t\t{"type":"file","file": "${folder}/Idea.md","x":1.50},\n` +
      `\t\t{"type":"text","text":"\\"file\\":\\n[[${folder}/Idea]]","label":"Inbox/Idea.md"}\n\t]\n}`;
    const vault = makeVault({
      ...SHED,
      '.freshlist/config.json': { exclude: ['Secret.canvas'] },
      'Inbox/Idea.md': 'x\n',
      'Map.canvas': canvas('Inbox'),
      'Secret.canvas': canvas('Inbox'),
      'Cut.canvas': canvas('Inbox').slice(0, -1),
    });
    await act(vault, 'move', 'Idea', { target: 'Shed' });
    expect(['Map', 'Secret', 'Cut'].map((name) => vault.read(`${name}.canvas`))).toEqual([
      canvas('Projects/Shed'),
      canvas('Inbox'),
      canvas('Inbox').slice(0, -1),
    ]);
    await undo(vault.app);
    expect(vault.read('Map.canvas')).toBe(canvas('Inbox'));
  });

  test('passes over excluded notes, templates, pipes and devices', async () => {
    const untouched = ['Private/A.md', 'Secret.md', 'Templates/T.md', '.trash/A.md'];
    const vault = makeVault({
      ...SHED,
      ...Object.fromEntries(untouched.map((path) => [path, '[[Inbox/Idea]]\n'])),
      '.freshlist/config.json': { exclude: ['Private', 'Secret.md'] },
      'Inbox/Idea.md': '[a](../Private/A.md)\n',
    });
    execFileSync('mkfifo', [vault.file('Pipe.md')]);
    symlinkSync('/dev/zero', vault.file('Device.md'));
    await act(vault, 'move', 'Idea', { target: 'Shed' });
    expect(vault.read('Projects/Shed/Idea.md')).toBe('[a](../../Private/A.md)\n');
    for (const path of untouched) expect(vault.read(path)).toBe('[[Inbox/Idea]]\n');
  });

  test('is refused whole if a note that links to it cannot be written', async () => {
    const vault = makeVault({ ...SHED, 'Inbox/Idea.md': 'x\n', 'Home.md': '[[Inbox/Idea]]\n' });
    chmodSync(vault.file('Home.md'), 0o444);
    await expect(act(vault, 'move', 'Idea', { target: 'Shed' })).rejects.toThrow(
      /Home.md.*read-only/,
    );
    expect(vault.read('Inbox/Idea.md')).toBe('x\n');
  });

  test('keeps the ids of tasks whose links it rewrites, even one that moves with it', async () => {
    const vault = makeVault({
      ...SHED,
      'Inbox/Idea.md': '- [ ] Own [[../Home]]\n',
      'Home.md': note('- [ ] Read [[Inbox/Idea]]', '- [ ] Ask [[Inbox/Idea]]'),
    });
    const ids = [await vault.idOf('Own [[../Home]]'), await vault.idOf('Read [[Inbox/Idea]]')];
    const { tasks } = await act(vault, 'move', ['Idea', 'Ask [[Inbox/Idea]]'], { target: 'Shed' });
    expect(tasks[1].id).toBe(await vault.idOf('Ask [[Projects/Shed/Idea]]'));
    const done = await perform(vault.app, { action: 'done', ids: ids.join() });
    expect(done.tasks.map(({ title }) => title)).toEqual([
      'Own [[../../Home]]',
      'Read [[Projects/Shed/Idea]]',
    ]);
  });
});

describe('moving a task', () => {
  test('rewrites the links of all its lines', async () => {
    const rows = [
      ['- [ ] Paint', '- [ ] Paint'],
      [
        '  - [ ] ![p](img/p.png) [[./Who]]',
        '  - [ ] ![p](../../Work/img/p.png) [[../../Work/Who]]',
      ],
      [
        '  - [[#Colours|c]] [c](#colours)',
        '  - [[Plan#Colours|c]] [c](../../Work/Plan.md#colours)',
      ],
      ['  - [[#^there]] [[#^here]] ^here', '  - [[Plan#^there]] [[#^here]] ^here'],
      [
        '  - [x] [it][W] and [w]',
        '  - [x] [it](../../Work/Who.md "t") and [w](../../Work/Who.md "t")',
      ],
      ...same('  - [[Who]] `[w](Who.md)` [u](https://example.com)\n  ```\n  [w](Who.md)\n  ```'),
    ];
    const rest = note('', '[w]: Who.md "t"', '[x]: Who.md');
    const before = note(...rows.map(([line]) => line)) + rest;
    const vault = makeVault({
      ...SHED,
      'Work/Plan.md': before,
      'Work/Who.md': 'x\n',
      'Work/img/p.png': 'x',
    });
    await act(vault, 'move', 'Paint', { target: 'Shed' });
    expect([vault.read('Work/Plan.md'), vault.read('Projects/Shed/Shed.md')]).toEqual([
      rest,
      note('- [ ] Sand', ...rows.map(([, line]) => line)),
    ]);
    await undo(vault.app);
    expect(vault.read('Work/Plan.md')).toBe(before);
  });

  test('takes along the links to its blocks, from any note', async () => {
    const before = {
      'Work/Plan.md': note(
        '[[#^paint]] [[#^stay]]',
        '- [ ] Paint ^paint',
        '  - Blue ^Blue',
        '- [ ] Stay ^stay',
      ),
      'Projects/Shed/Shed.md': note('- [ ] Sand before [[Plan#^paint]]'),
      'Home.md': note(
        '![[Plan#^paint]] [[Work/Plan#^blue|it]] [p](Work/Plan.md#%5Epaint)',
        '[[Plan#^stay]] [[Plan#paint]] [[Plan]] [[Home#^paint]] `[[Plan#^paint]]`',
      ),
    };
    const vault = makeVault(before);
    const sand = await vault.idOf('Sand before [[Plan#^paint]]');
    const { notices } = await act(vault, 'move', 'Paint', { target: 'Shed' });
    expect(Object.keys(before).map((path) => vault.read(path))).toEqual([
      note('[[Shed#^paint]] [[#^stay]]', '- [ ] Stay ^stay'),
      note('- [ ] Sand before [[Shed#^paint]]', '- [ ] Paint ^paint', '  - Blue ^Blue'),
      note(
        '![[Shed#^paint]] [[Projects/Shed/Shed#^blue|it]] [p](Projects/Shed/Shed.md#%5Epaint)',
        '[[Plan#^stay]] [[Plan#paint]] [[Plan]] [[Home#^paint]] `[[Plan#^paint]]`',
      ),
    ]);
    expect(notices).toEqual(['Updated 5 links in 3 notes.']);
    await perform(vault.app, { action: 'done', ids: sand });
    await undo(vault.app);
    await undo(vault.app);
    for (const [path, text] of Object.entries(before)) expect(vault.read(path)).toBe(text);
  });

  test('follows its block from a note that has its earlier copy, or is filed with it', async () => {
    const vault = makeVault({
      ...SHED,
      'Daily/2026-05-12.md': note('- [ ] Paint', '', 'See [[2026-05-13#^p]]'),
      [TODAY]: note('- [ ] Paint ^p'),
      'Inbox/Idea.md': note('[p](../Daily/2026-05-13.md#^p)'),
    });
    await act(vault, 'move', ['Paint', 'Idea'], { target: 'Shed' });
    expect([vault.read('Daily/2026-05-12.md'), vault.read('Projects/Shed/Idea.md')]).toEqual([
      note('- [>] Paint', '', 'See [[Shed#^p]]'),
      note('[p](Shed.md#^p)'),
    ]);
  });

  test('numbers a block id that the destination has, so that each link keeps its block', async () => {
    const vault = makeVault({
      'A.md': note('- [ ] One ^a', '  - See [[#^a]]'),
      'B.md': note('- [ ] Two ^a'),
      'C.md': note('- [ ] Three ^A'),
      'Home.md': note('[[A#^a|1]] [[B#^a|2]] [[C#^a|3]]'),
    });
    const { notices } = await act(vault, 'move', ['One', 'Two'], { target: 'C' });
    expect([vault.read('C.md'), vault.read('Home.md')]).toEqual([
      note('- [ ] Three ^A', '- [ ] One ^a-2', '  - See [[#^a-2]]', '- [ ] Two ^a-3'),
      note('[[C#^a-2|1]] [[C#^a-3|2]] [[C#^a|3]]'),
    ]);
    expect(notices).toContain(
      "^a-2 and ^a-3 are the moved blocks' new ids, since C.md has their old ones.",
    );
  });

  test('leaves them within its own note, and keeps its id when they change', async () => {
    const vault = makeVault({ [TODAY]: note('## Tasks', '## Captures', '- See [[#Tasks]]') });
    const { task } = await act(vault, 'move', 'See [[#Tasks]]', { target: 'today' });
    expect(task.title).toBe('See [[#Tasks]]');
    await act(vault, 'move', task.title, { target: 'Later.md' });
    const done = await perform(vault.app, { action: 'done', ids: task.id });
    expect(done.task).toMatchObject({ title: 'See [[2026-05-13#Tasks]]', path: 'Later.md' });
  });
});
