import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { findTypedNextAction } from '../../src/day/places';
import { readAll } from '../../src/day/read';
import { review } from '../../src/day/review';
import { undo } from '../../src/changes/undo';
import { fixesFor } from '../../src/editor/notes/drift-fixes';
import { DAY, makeVault } from '../support/vault';

const SHED = 'Projects/Shed.md';
const shed = (value) =>
  `---\nstatus: active\nnext-action:${value}\nupdated: ${DAY}\n---\n- [ ] Roof\n`;
const quote = (vault) => perform(vault.app, { action: 'quote', values: { name: 'Shed' } });
const summary = async (vault) => (await review(vault.app)).projects[0];
const fixes = (project) =>
  project.drift.flatMap((drift) => fixesFor(drift, project).map(({ label }) => label));

const SAVED_AS = {
  LF: (text) => text,
  'CRLF and a byte-order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
};

test.each(
  [
    [' Chase order #12', ' "Chase order #12"', 'Chase order #12'],
    ['   Chase "it"\\ #12  ', '   "Chase \\"it\\"\\\\ #12"  ', 'Chase "it"\\ #12'],
    [' #12 is late', ' "#12 is late"', '#12 is late'],
    [' 007 #film', ' "007 #film"', '007 #film'],
    [' [[Roof]] #home', ' "[[Roof]] #home"', '[[Roof]] #home'],
    [' Chase\n  order #12', ' "Chase order #12"', 'Chase order #12'],
    [' Chase #12\n  by Friday', ' "Chase #12 by Friday"', 'Chase #12 by Friday'],
    ['\n  - Chase #12', '\n  - "Chase #12"', 'Chase #12'],
    [' Ask: is it felt', ' "Ask: is it felt"', 'Ask: is it felt'],
    [' "Dune" goes back', ' "\\"Dune\\" goes back"', '"Dune" goes back'],
    [' @Sam to ring', ' "@Sam to ring"', '@Sam to ring'],
  ].flatMap((row) => Object.keys(SAVED_AS).map((form) => [row[0], form, ...row.slice(1)])),
)('next-action:%j, saved with %s, is quoted whole', async (typed, form, quoted, meant) => {
  const saved = (value) => SAVED_AS[form](shed(value));
  const vault = makeVault({ [SHED]: saved(typed) });
  expect(fixes(await summary(vault))).toEqual(['Quote it', 'Set next action']);
  expect(findTypedNextAction(await readAll(vault.app), 'Shed')).toBe(meant);

  const { receipt } = await quote(vault);
  expect(vault.read(SHED)).toBe(saved(quoted));
  expect(await summary(vault)).toMatchObject({ nextAction: meant, drift: [] });
  await undo(vault.app, receipt);
  expect(vault.read(SHED)).toBe(saved(typed));
});

test.each([' Roof', ' Roof # soon', ' "Roof" #12', ' |\n  Roof #12', ' Roof\ngoal: a: b'])(
  'next-action:%j needs no quotes, and is left alone',
  async (typed) => {
    const vault = makeVault({ [SHED]: shed(typed) });
    expect(fixes(await summary(vault))).not.toContain('Quote it');
    await expect(quote(vault)).rejects.toThrow('no next action that needs quotes');
    expect(vault.read(SHED)).toBe(shed(typed));
  },
);

test('quotes do not pass an idle project off as up to date', async () => {
  const vault = makeVault({ [SHED]: shed(' Chase #12').replace(DAY, '2020-01-01') });
  await quote(vault);
  expect((await summary(vault)).drift).toMatchObject([{ kind: 'idle' }]);
});

test('the present text of a paused project is offered too, and its first task never is', async () => {
  const vault = makeVault({
    [SHED]: shed(' Roof').replace('active', 'paused'),
    'Projects/Pond.md': '- [ ] Dig\n',
  });
  const read = await readAll(vault.app);
  expect(['shed', 'Pond'].map((name) => findTypedNextAction(read, name))).toEqual([
    'Roof',
    undefined,
  ]);
});

test('an excluded note is not quoted', async () => {
  const vault = makeVault({
    '.freshlist/config.json': { exclude: ['Projects/Shed/Shed.md'] },
    'Projects/Shed/Shed.md': shed(' Chase #12'),
  });
  await expect(quote(vault)).rejects.toThrow(/exclu/);
  expect(vault.read('Projects/Shed/Shed.md')).toBe(shed(' Chase #12'));
});

test.each([
  ['due: 2026-13-01', ['setProjectDeadline']],
  ['updated: 2026-13-01', ['confirmProject']],
  ['last-reviewed: 2026-13-01', []],
  ['status: [', []],
])('the front matter %s is mended by %j', async (line, commands) => {
  const vault = makeVault({ 'Projects/Shed.md': `---\nnext-action: Saw\n${line}\n---\n` });
  const [project] = (await review(vault.app)).projects;
  expect(project.drift).toMatchObject([{ kind: 'unreadable' }]);
  expect(fixesFor(project.drift[0], project).map(({ command }) => command)).toEqual(commands);
});
