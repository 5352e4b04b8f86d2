import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LiveReads } from '../../src/day/live-reads';
import { takeReminders } from '../../src/editor/engine/reminders';
import { takeSnapshot } from '../../src/editor/engine/snapshot';
import { reminderInWords } from '../../src/editor/window/times';
import { startGitHub } from '../support/github';
import { DAY, makeVault, note, titles, TODAY } from '../support/vault';

const makeDay = (text, config = {}) =>
  makeVault({ '.freshlist/config.json': { timeZone: 'UTC', ...config }, [TODAY]: text });

/** Opens a window at a time of a day, and lets it read once. */
async function openWindow(vault, time, { day = DAY, ...connections } = {}) {
  const app = vault.open(connections, { now: Date.parse(`${day}T${time}Z`) });
  const live = new LiveReads(app, () => {});
  await live.refresh('hint').all;
  return {
    snapshot: takeSnapshot(app, live, new Map()),
    take: async () => titles(await takeReminders(app, live)),
  };
}

const takeAt = async (...args) => (await openWindow(...args)).take();

test('a task is reminded of once, at its time, whichever windows are open', async () => {
  const vault = makeDay('- [ ] 14:00 - 15:00 Lab\n');
  const early = await openWindow(vault, '13:59:59');
  expect(early.snapshot.justBegun).toEqual([]);
  expect(await early.take()).toEqual([]);

  const windows = [await openWindow(vault, '14:00'), await openWindow(vault, '14:00')];
  expect(windows[0].snapshot.justBegun).toHaveLength(1);
  expect((await Promise.all(windows.map(({ take }) => take()))).flat()).toEqual(['Lab']);
  expect(await takeAt(vault, '14:05')).toEqual([]);
});

test.each([
  ['in Today', 'Lab'],
  ['left out', 'Lab #waiting'],
])('a task that is %s and in Upcoming too is named once', async (_, title) => {
  const vault = makeDay(`- [ ] 14:00 ${title} 📅 2026-05-15\n`);
  const { snapshot, take } = await openWindow(vault, '14:00');
  expect(snapshot.justBegun).toHaveLength(1);
  expect(await take()).toEqual([title]);
});

test("a task that was postponed past today's deadline still reminds of that", async () => {
  expect(await takeAt(makeDay(`- [ ] Send ⏳ 2026-05-15 📅 ${DAY} 14:00\n`), '14:00')).toEqual([
    'Send',
  ]);
});

test('a window that has the vault by a link, and beside another, does not repeat it', async () => {
  const vault = makeDay('- [ ] 14:00 Lab\n');
  const other = makeVault(
    { [TODAY]: '- [ ] 14:00 Lab\n', '.freshlist/config.json': {} },
    { name: 'work' },
  );
  const link = join(vault.home, 'link');
  symlinkSync(vault.root, link);
  expect(await takeAt(vault, '14:00')).toEqual(['Lab']);
  // The one that is left is the other vault's.
  expect(await takeAt(vault, '14:01', { vaults: [link, other.root] })).toEqual(['Lab']);
  expect(await takeAt(vault, '14:02', { vaults: [link, other.root] })).toEqual([]);
});

test.each([
  ['ticked', '- [x] 14:00 Lab\n'],
  ['cancelled', '- [-] 14:00 Lab\n'],
  ['moved to another hour', '- [ ] 16:00 Lab\n'],
  ['moved to another day', '- [ ] 14:00 Lab ⏳ 2026-05-14\n'],
  ['given no time', '- [ ] Lab\n'],
  ['deleted', '\n'],
])('a task that was %s since the last read gives none', async (_, text) => {
  const vault = makeDay('- [ ] 14:00 Lab\n');
  const { snapshot, take } = await openWindow(vault, '14:00');
  expect(snapshot.justBegun).toHaveLength(1);
  vault.write({ [TODAY]: text });
  expect(await take()).toEqual([]);
});

test('a task reminds again at a later hour, but not for a new title or a new line', async () => {
  const vault = makeDay('- [ ] 14:00 Lab\n');
  expect(await takeAt(vault, '14:00')).toEqual(['Lab']);
  for (const text of ['- [ ] 14:00 Lab work\n', '# Today\n\n- [ ] 14:00 Lab work\n']) {
    vault.write({ [TODAY]: text });
    expect(await takeAt(vault, '14:01')).toEqual([]);
  }
  vault.write({ [TODAY]: '# Today\n\n- [ ] 16:00 Lab work\n' });
  expect(await takeAt(vault, '16:00')).toEqual(['Lab work']);
});

test('a window that opens in the afternoon gets only what has just begun, all at once', async () => {
  const vault = makeDay(
    note(
      '- [ ] 06:45 Wake',
      '- [ ] 14:00 - 17:00 Write',
      '- [ ] 15:00 Chase the quote #waiting',
      '- [ ] 14:55 Stretch',
      '- [ ] 15:01 Tea',
    ),
  );
  vault.write({ 'Home.md': `- [ ] 15:00 Send the form 📅 ${DAY}\n` });
  const [first, ...rest] = await takeAt(vault, '15:00');
  expect([first, ...rest.sort()]).toEqual(['Stretch', 'Chase the quote #waiting', 'Send the form']);
});

test("a time is in the vault's zone, and one in the night belongs to the day before", async () => {
  const vault = makeDay('- [ ] 01:30 Deploy\n', { timeZone: 'Asia/Tokyo', dayStartsAt: '04:00' });
  expect(await takeAt(vault, '01:30')).toEqual([]);
  expect(await takeAt(vault, '16:30')).toEqual(['Deploy']);
  vault.write({ 'Home.md': '- [ ] Back up (@2026-05-14 02:00)\n' });
  expect(await takeAt(vault, '17:00')).toEqual(['Back up']);
});

test('a line that links to an issue reminds once, and not if the issue has just closed', async () => {
  const hub = await startGitHub(2);
  onTestFinished(() => hub.stop());
  const vault = makeDay(
    note(`- [ ] 14:00 ${hub.issue(1).html_url}`, `- [ ] 14:00 ${hub.issue(2).html_url}`),
  );
  const { snapshot, take } = await openWindow(vault, '14:00', { github: { apiUrl: hub.url } });
  expect(snapshot.justBegun).toHaveLength(2);
  const closedAt = `${DAY}T13:59:00Z`;
  Object.assign(hub.issue(2), { state: 'closed', closed_at: closedAt, updated_at: closedAt });
  expect(await take()).toEqual(['Bug 1']);
  // A window that has not read GitHub has the line in the issue's place.
  expect(await takeAt(vault, '14:01')).not.toContain(hub.issue(1).html_url);
});

test('the record has a version and no text, forgets after a day, and is replaced if damaged', async () => {
  const vault = makeDay('- [ ] 14:00 Lab\n');
  const file = join(vault.stateFolder, 'reminders.json');
  await takeAt(vault, '14:00');
  expect(readFileSync(file, 'utf8')).not.toMatch(/Lab|Daily/);

  vault.write({ 'Daily/2026-05-14.md': '- [ ] 15:00 Gym\n' });
  const tomorrow = { day: '2026-05-14' };
  await takeAt(vault, '15:00', tomorrow);
  const { format, given } = JSON.parse(readFileSync(file, 'utf8'));
  expect([format, ...new Set(Object.values(given))]).toEqual([1, Date.parse('2026-05-14T15:00Z')]);

  writeFileSync(file, '{"format":');
  expect(await takeAt(vault, '15:01', tomorrow)).toEqual(['Gym']);
  expect(await takeAt(vault, '15:02', tomorrow)).toEqual([]);
});

test('a state folder that cannot be used is named', async () => {
  const vault = makeDay('- [ ] 14:00 Lab\n');
  const { take } = await openWindow(vault, '14:00');
  rmSync(vault.stateFolder, { recursive: true, force: true });
  writeFileSync(vault.stateFolder, '');
  await expect(take()).rejects.toThrow(`Cannot use the state folder ${vault.stateFolder}`);
});

test('one message names the tasks, counts the rest, and holds no link', () => {
  const lab = { title: 'Lab', time: '14:00', endTime: '15:00' };
  expect(reminderInWords([lab, { title: 'Form', time: '14:00', isTimeDue: true }])).toBe(
    'Time for “Lab” (14:00–15:00) and “Form” (due by 14:00).',
  );
  expect(reminderInWords(Array(8).fill(lab))).toMatch(/\) and 3 more\.$/);
  // Taking the inner link's marks off leaves a link.
  const message = reminderInWords([{ title: '[[Pay](a)](command:quit)', time: '14:00' }]);
  expect(message).toContain('Pay');
  expect(message).not.toContain('](');
});
