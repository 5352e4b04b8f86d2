import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandsFor } from '../../src/changes/actions';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { briefing } from '../../src/day/briefing';
import { postpone, setPriority } from '../support/actions';
import { minutesAgo } from '../support/github';
import { withGitHub } from '../support/hub-vault';
import { titles } from '../support/vault';

const ID = 'team/tool#1';

async function listOf(app, title = 'Bug 1') {
  const { today, inbox, upcoming, omitted } = await briefing(app);
  const [name] =
    Object.entries({ today, inbox, upcoming }).find(([, tasks]) => titles(tasks).includes(title)) ??
    [];
  return name ?? omitted.find(({ task }) => task.title === title)?.reason;
}

function passDays(days) {
  const now = Date.now() + days * 86_400_000;
  vi.useFakeTimers({ toFake: ['Date'] });
  vi.setSystemTime(now);
  onTestFinished(() => vi.useRealTimers());
}

function findStored(vault) {
  const folder = join(vault.stateFolder, 'scheduled-issues');
  return readdirSync(folder, { recursive: true }).flatMap((path) =>
    path.endsWith('.json') ? join(folder, path) : [],
  );
}

test('a postponed issue is in Today on its day, and then in the Inbox again', async () => {
  const { vault } = await withGitHub(2);
  await postpone(vault.app, ID, 'in 20 days');
  expect([await listOf(vault.app), titles((await vault.briefing()).next)]).toEqual([
    'not-started',
    ['Bug 2'],
  ]);
  const seen = [];
  for (const days of [18, 2, 1]) {
    passDays(days);
    seen.push(await listOf(vault.open()));
  }
  expect(seen).toEqual(['upcoming', 'today', 'inbox']);
});

test('an issue that is given a time with a day gets neither', async () => {
  const { vault } = await withGitHub(1);
  const request = { action: 'edit', ids: ID, values: { scheduled: 'today', at: '14:00' } };
  await expect(perform(vault.app, request)).rejects.toThrow(/a day, but no time/);
  expect(await listOf(vault.app)).toBe('inbox');
});

test('each change has a receipt, and is undone even after I have commented', async () => {
  const { hub, vault } = await withGitHub(1);
  const { app } = vault;
  const first = await postpone(app, ID, 'today');
  expect(first).toMatchObject({
    changed: true,
    receipt: expect.any(String),
    task: { scheduled: app.clock().day },
  });
  expect(await postpone(app, ID, 'today')).toMatchObject({ changed: false });
  await postpone(app, ID, 'someday');
  expect(await listOf(app)).toBe('someday');
  await expect(undo(app, first.receipt)).rejects.toMatchObject({ code: 'changed' });
  hub.speak(1, 'Dev');
  await undo(vault.open());
  expect(await listOf(app)).toBe('today');
  await undo(app);
  expect([await listOf(app), findStored(vault)]).toEqual(['inbox', []]);
});

test('it ends when somebody else speaks: not I, not a bot, and not before', async () => {
  const { hub, vault } = await withGitHub(1);
  const at = minutesAgo(0);
  hub.comment(1, 'other', at);
  await postpone(vault.app, ID, 'tomorrow');
  hub.speak(1, 'dev', at);
  hub.speak(1, 'stale[bot]', at);
  expect(await listOf(vault.app)).toBe('upcoming');
  hub.speak(1, 'other', at);
  expect([await listOf(vault.app), findStored(vault)]).toEqual(['inbox', []]);
});

test('a review request that was put off comes back at a comment which search does not show yet', async () => {
  const { hub, vault } = await withGitHub(0);
  hub.askReview(1);
  await postpone(vault.app, ID, 'tomorrow');
  expect(await listOf(vault.app, 'Pull 1')).toBe('upcoming');
  hub.comment(1, 'author');
  expect(await listOf(vault.app, 'Pull 1')).toBe('inbox');
});

test('it outlasts the cache and the token, and can be made offline', async () => {
  const { hub, vault } = await withGitHub(2);
  await postpone(vault.app, ID, 'tomorrow');
  rmSync(join(vault.stateFolder, 'github'), { recursive: true });
  hub.token = 'another';
  const app = vault.open({}, { token: async () => hub.token });
  expect(await listOf(app)).toBe('upcoming');
  hub.stop();
  await postpone(app, 'team/tool#2', 'tomorrow');
  expect(titles((await briefing(app)).upcoming)).toEqual(['Bug 1', 'Bug 2']);
});

test('a record of a later format is a problem, and is kept', async () => {
  const { vault } = await withGitHub(1);
  await postpone(vault.app, ID, 'tomorrow');
  const [file] = findStored(vault);
  const stored = JSON.parse(readFileSync(file, 'utf8'));
  expect(stored).toMatchObject({ format: 1, id: ID });
  writeFileSync(file, JSON.stringify({ ...stored, format: 2 }));
  expect(await vault.problems()).toEqual([
    { code: 'malformed', message: expect.stringContaining(file) },
  ]);
  expect([await listOf(vault.app), findStored(vault)]).toEqual(['inbox', [file]]);
});

test('issues and lines are postponed as one change, and a link to the issue does not take its place', async () => {
  const { vault } = await withGitHub(2, {
    'Inbox.md': '- [ ] Local\n- [ ] https://github.com/team/tool/issues/1\n',
  });
  await postpone(vault.app, [await vault.idOf('Local'), ID, 'team/tool#2'].join(), 'tomorrow');
  expect(await vault.briefing()).toMatchObject({ inbox: [], next: [], upcoming: { length: 3 } });
  await undo(vault.app);
  expect(titles((await vault.briefing()).inbox)).toEqual(['Local', 'Bug 1', 'Bug 2']);
});

test('a deadline stays, and clearing the day puts the issue back', async () => {
  const { hub, vault } = await withGitHub(1);
  hub.issue(1).milestone = { due_on: '2020-02-02T08:00:00Z' };
  expect(await postpone(vault.app, ID, 'in 20 days')).toMatchObject({
    passedDeadlines: { ids: [ID] },
  });
  expect(await listOf(vault.app)).toBe('upcoming');
  await perform(vault.app, { action: 'edit', ids: ID, values: { scheduled: 'none' } });
  expect(await listOf(vault.app)).toBe('today');
});

test('what is closed, unknown, changed since or no scheduling is refused, and nothing is stored', async () => {
  const { hub, vault } = await withGitHub(2);
  const { app } = vault;
  const [task] = (await vault.briefing()).inbox;
  expect(commandsFor(task).map(({ id }) => id)).toEqual(
    expect.arrayContaining(['doToday', 'postpone']),
  );
  hub.speak(1, 'other');
  Object.assign(hub.issue(2), { state: 'closed', closed_at: minutesAgo(0) });
  await expect(postpone(app, ID, 'tomorrow', task.revision)).rejects.toMatchObject({
    code: 'changed',
  });
  await expect(postpone(app, `${ID},team/tool#2`, 'tomorrow')).rejects.toThrow(/is closed/);
  await expect(postpone(app, 'team/tool#9', 'tomorrow')).rejects.toMatchObject({
    code: 'not-found',
  });
  await expect(setPriority(app, ID, 'high')).rejects.toThrow(/only reads/);
  expect(await listOf(app)).toBe('inbox');
});
