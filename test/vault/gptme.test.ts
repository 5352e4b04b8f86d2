import { expect, test } from 'vitest';
import { undo } from '../../src/changes/undo';
import { act, setStatus } from '../support/actions';
import { DAY, makeVault, note, titles } from '../support/vault';

const PATH = 'tasks/sweep.md';
const task = (...rows) => note('---', ...rows, '---', '# Sweep');

test.each([
  ['7d', undefined, '2026-05-20'],
  ['7d', '2026-05-01', '2026-05-20'],
  ['Weekly', '2026-05-16', '2026-05-23'],
  ['monthly', DAY, '2026-06-12'],
  ['36h', DAY, '2026-05-14'],
  ['6h', DAY, '2026-05-13T18:00:00'],
  ['1d', '2026-05-13T09:00', '2026-05-14T12:00:00'],
  ['1d', '2026-05-13T07:00:00-04:00', '2026-05-14T07:00:00-04:00'],
  ['1d', '2026-05-13T05:00:00-04:00', '2026-05-14T06:00:00-04:00'],
])(
  'finished at noon, one that recurs after %s and waited for %s waits for %s',
  async (recur, wait, next) => {
    const text = task('state: active', `recur: ${recur}`, ...(wait ? [`wait: ${wait}`] : []));
    const vault = makeVault({
      '.freshlist/config.json': { timeZone: 'Europe/Berlin' },
      [PATH]: text,
    });
    const id = await vault.idOf('Sweep');
    const { task: after } = await setStatus(vault.app, id, 'done');
    const finished = task('state: todo', `recur: ${recur}`, `wait: "${next}"`);
    expect([vault.read(PATH), after.scheduled]).toEqual([finished, next.slice(0, 10)]);
    expect(after.id).not.toBe(id);
    await undo(vault.app);
    expect(vault.read(PATH)).toBe(text);
  },
);

test.each([
  [[]],
  [['wait: 2026-05-01']],
  [['wait: 2026-05-15']],
  [[`wait: ${DAY}`, 'due: 2026-05-14']],
])('finishing one with %j again by its old id passes over no instance', async (rows) => {
  const vault = makeVault({ [PATH]: task('state: todo', 'recur: 7d', ...rows) });
  const id = await vault.idOf('Sweep');
  await setStatus(vault.app, id, 'done');
  const finished = vault.read(PATH);
  expect((await setStatus(vault.app, id, 'done')).changed).toBe(false);
  expect(vault.read(PATH)).toBe(finished);
  expect((await vault.briefing()).today).toEqual([]);
});

test('a cron expression is finished as gptme does, and an unknown interval is refused', async () => {
  const vault = makeVault({ [PATH]: task('state: todo', 'recur: 0 9 * * 1') });
  expect((await act(vault, 'done', 'Sweep')).notices).toEqual([
    expect.stringMatching(/no next date/),
  ]);
  expect(vault.read(PATH)).toBe(task('state: done', 'recur: 0 9 * * 1'));
  vault.write({ [PATH]: task('state: todo', 'recur: 2w') });
  await expect(act(vault, 'done', 'Sweep')).rejects.toThrow(/"2w" is not an interval/);
});

test('a postponed task waits, keeps its deadline, and returns on the day', async () => {
  const vault = makeVault({ [PATH]: task('state: todo', `due: ${DAY}`, `scheduled: ${DAY}`) });
  await act(vault, 'postpone', 'Sweep', { when: 'friday' });
  expect(vault.read(PATH)).toBe(task('state: todo', `due: ${DAY}`, 'wait: "2026-05-15"'));
  expect(await vault.briefing()).toMatchObject({ today: [], upcoming: [{ title: 'Sweep' }] });

  const friday = makeVault(
    { [PATH]: task('state: todo', 'wait: "2026-05-15"') },
    { now: '2026-05-15T10:00:00Z' },
  );
  expect(titles((await friday.briefing()).today)).toEqual(['Sweep']);

  await act(vault, 'start', 'Sweep');
  expect(vault.read(PATH)).toBe(task('state: active', `due: ${DAY}`));
});

test.each([
  ['start', {}, ['state: active']],
  ['postpone', { when: 'someday' }, ['state: someday']],
  ['postpone', { when: 'today' }, ['state: todo', `wait: "${DAY}"`]],
])('after %s %j, waiting_since goes with waiting_for', async (action, values, rows) => {
  const vault = makeVault({
    [PATH]: task('state: waiting', 'waiting_for: Sam', 'waiting_since: 2026-05-01'),
  });
  await act(vault, action, 'Sweep', values);
  expect(vault.read(PATH)).toBe(task(...rows));
});
