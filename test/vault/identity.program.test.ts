import { describe, expect, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { addTask, capture, postpone, setStatus } from '../support/actions';
import { TODAY, makeVault, note } from '../support/vault';

const YESTERDAY = 'Daily/2026-05-12.md';
const PAY = '- [ ] Pay';
const HABIT = '- [ ] Stretch';
const [ACME, BOLT, CORE] = ['Acme', 'Bolt', 'Core'].map((name) => [`### ${name}`, PAY]);
const at = async ({ app }, line, path = TODAY) =>
  (await allTasks(app)).tasks.find((task) => task.line === line && task.path === path);
const ticked = (text) =>
  text.split('\n').flatMap((line, index) => (line.includes('[x]') ? index + 1 : []));
const done = ({ app }, id, revision) => setStatus(app, id, 'done', revision);
const under = (parent) => [`- ${parent}`, `  ${PAY}`];
const due = (day) => `${PAY} 📅 2026-06-0${day}`;

describe('namesakes', () => {
  test.each([
    ['one arrives under another heading', [...ACME, ...BOLT], 2, [...CORE, ...ACME, ...BOLT], 4],
    ['the other goes', [...ACME, ...BOLT], 4, BOLT, 2],
    ['they swap places', [...ACME, ...BOLT], 2, [...BOLT, ...ACME], 4],
    [
      'one arrives under another parent',
      [...under('A'), ...under('B')],
      2,
      [...under('C'), ...under('A'), ...under('B')],
      4,
    ],
    ['one arrives with another date', [due(1), due(2)], 1, [due(3), due(1), due(2)], 2],
    ['equal lines move down', [PAY, PAY], 2, ['Intro', PAY, PAY], 3],
    ['a lone task gains one, given its revision', ACME, 2, [...BOLT, ...ACME], 4, true],
  ])('the id holds when %s', async (_, before, line, after, expected, sendsRevision) => {
    const vault = makeVault({ [TODAY]: note(...before) });
    const { id, revision } = await at(vault, line);
    vault.write({ [TODAY]: note(...after) });
    await done(vault, id, sendsRevision && revision);
    expect(ticked(vault.read())).toEqual([expected]);
  });

  test.each([
    [
      'a lone task gains one',
      ACME,
      2,
      [...BOLT, ...ACME],
      /md:2, under "bolt".*md:4, under "acme"/i,
    ],
    ['the task goes', [...ACME, ...BOLT], 2, BOLT, /No task has the id/],
    ['an equal line arrives', [PAY, PAY], 1, [PAY, PAY, PAY], /could mean/],
    ['an equal line goes', [PAY, PAY], 1, [PAY], /could mean/],
    ['a lone one replaces it, given its revision', ACME, 2, BOLT, /changed/, true],
  ])('the write is refused when %s', async (_, before, line, after, message, sendsRevision) => {
    const vault = makeVault({ [TODAY]: note(...before) });
    const { id, revision } = await at(vault, line);
    vault.write({ [TODAY]: note(...after) });
    await expect(done(vault, id, sendsRevision && revision)).rejects.toThrow(message);
    expect(vault.read()).toBe(note(...after));
  });

  test.each([
    ['add', ['## Tasks', PAY], (app) => addTask(app, 'Pay'), 2],
    ['capture', ['## Captures', PAY], (app) => capture(app, 'Pay'), 3],
    ['postpone', [PAY, PAY], (app, id) => postpone(app, id, 'friday'), 2],
  ])("the id holds through Freshlist's own %s", async (_, lines, change, expected) => {
    const vault = makeVault({ [TODAY]: note(...lines) });
    const { id } = await at(vault, 2);
    await change(vault.app, id);
    await done(vault, id);
    expect(ticked(vault.read())).toEqual([expected]);
  });
});

describe("the id of yesterday's line", () => {
  test.each([
    ['a plain copy', ['## Tasks', PAY], ['## Tasks', PAY], [], [2]],
    [
      'a copy under a roll-over heading',
      ['## Tasks', PAY, '### Rolled over'],
      ['## Tasks', '### Rolled over', PAY],
      [],
      [3],
    ],
    [
      'a copy moved from Captures',
      ['## Captures', PAY, '## Tasks'],
      ['## Captures', '## Tasks', PAY],
      [],
      [3],
    ],
    ["the same client's copy", [...ACME, ...BOLT], [...BOLT, ...ACME], [], [4]],
    ["itself beside another client's task", [...ACME, '### Bolt'], ['### Acme', ...BOLT], [2], []],
    ['itself if it is a habit', ['## Tasks', HABIT], ['## Tasks', HABIT], [2], []],
    ['itself if it is finished', ['## Tasks', '- [-] Pay'], ['## Tasks', PAY], [2], []],
  ])('finishes %s', async (_, yesterday, today, ...expected) => {
    const vault = makeVault({
      [YESTERDAY]: note(...yesterday),
      [TODAY]: note(...today),
      'Templates/Day.md': note(HABIT),
      '.obsidian/daily-notes.json': { folder: 'Daily', template: 'Templates/Day' },
    });
    await done(vault, (await at(vault, 2, YESTERDAY)).id);
    expect([vault.read(YESTERDAY), vault.read()].map(ticked)).toEqual(expected);
  });
});

describe('a revision', () => {
  test.each([
    ['ignores the line number', ['Intro', ...ACME], 3, true],
    ['covers the text', ['### Acme', due(1)], 2, false],
    ['covers the place', BOLT, 2, false],
  ])('%s', async (_, after, line, isSame) => {
    const vault = makeVault({ [TODAY]: note(...ACME) });
    const { revision } = await at(vault, 2);
    vault.write({ [TODAY]: note(...after) });
    expect((await at(vault, line)).revision === revision).toBe(isSame);
  });

  test.each([['done'], ['cancel'], ['reopen'], ['postpone', 'friday'], ['priority', 'high']])(
    'that differs stops %s',
    async (command, ...rest) => {
      const vault = makeVault({ [TODAY]: note(PAY) });
      const { id, revision } = await at(vault, 1);
      vault.write({ [TODAY]: note(due(1)) });
      await expect(vault.json(command, id, ...rest, '--if-revision', revision)).rejects.toThrow(
        `${id}, “Pay”, has changed`,
      );
      expect(vault.read()).toBe(note(due(1)));
    },
  );
});
