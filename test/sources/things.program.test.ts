import { chmodSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { logbook } from '../../src/day/logbook';
import { review } from '../../src/day/review';
import { packed, startThings, uuidOf } from '../support/things';
import { DAY, NOW, TODAY, addProgram, makeVault, tempFolder, titles } from '../support/vault';

const [yesterday, today, tomorrow] = ['2026-05-12', DAY, '2026-05-14'].map(packed);

async function withThings(files = {}, database = join(tempFolder(), 'main.sqlite')) {
  const things = await startThings(database);
  onTestFinished(things.stop);
  const env = { FRESHLIST_THINGS: '1', THINGSDB: database };
  return { things, vault: makeVault(files, { things: { database }, env }) };
}

const failureOf = ({ sources }) =>
  sources.find(({ name, state }) => name === 'things' && state === 'failed')?.problems[0].message;

test('Today and Inbox are as the app shows them, in its order', async () => {
  const { things, vault } = await withThings();
  for (const [title, columns] of Object.entries({
    Evening: { startDate: today, startBucket: 1 },
    'Last evening': { startDate: yesterday, startBucket: 1, todayIndex: 1 },
    Arrived: { start: 2, startDate: today, todayIndex: 2 },
    Project: { type: 1, startDate: today, todayIndex: 1 },
    Deadline: { start: 0, deadline: yesterday, todayIndex: 2 },
    Dismissed: { deadline: yesterday, deadlineSuppressionDate: yesterday },
    Tomorrow: { start: 2, startDate: tomorrow, deadline: yesterday },
    Anytime: {},
    Second: { start: 0, index: 2 },
    "First 'quoted'": { start: 0, index: 1 },
    Trashed: { startDate: today, trashed: 1 },
    Template: { type: 1, startDate: today, rt1_recurrenceRule: 'rule' },
    'In template': { startDate: today, project: uuidOf('Template') },
    Binned: { type: 1, trashed: 1 },
    Heading: { type: 2, startDate: today, project: uuidOf('Binned') },
    'Under heading': { startDate: today, heading: uuidOf('Heading') },
  })) {
    await things.add(title, columns);
  }
  await things.sql(
    `INSERT INTO TMTag VALUES ('t', 'Errand, town'); INSERT INTO TMTaskTag VALUES ('${uuidOf('Deadline')}', 't')`,
  );
  const briefing = await vault.briefing();
  expect(titles(briefing.today)).toEqual([
    'Project',
    'Arrived',
    'Last evening',
    'Deadline',
    'Evening',
  ]);
  expect(titles(briefing.inbox)).toEqual(["First 'quoted'", 'Second']);
  expect(briefing.today[3]).toMatchObject({
    due: '2026-05-12',
    tags: ['Errand, town'],
    url: `things:///show?id=${uuidOf('Deadline')}`,
  });
  expect(titles((await review(vault.app)).tomorrow)).toContain('Tomorrow');
});

test("the Logbook is the user's day, newest first", async () => {
  const { things, vault } = await withThings({
    '.freshlist/config.json': { timeZone: 'Asia/Tokyo' },
  });
  for (const [title, at] of [
    ['Before', '2026-05-12T14:59Z'],
    ['Early', '2026-05-12T15:01Z'],
    ['Late', '2026-05-13T09:00Z'],
  ]) {
    await things.add(title, { status: title === 'Late' ? 2 : 3, stopDate: Date.parse(at) / 1000 });
  }
  expect((await vault.briefing()).logbook).toMatchObject([
    { title: 'Late', status: 'cancelled' },
    { title: 'Early', status: 'done' },
  ]);
});

test('a line that links a to-do is that to-do, whichever is finished', async () => {
  const link = `Note [x](things:///show?id=${uuidOf('Call')})`;
  const { things, vault } = await withThings({ [TODAY]: `- [ ] ${link}` });
  await things.add('Call', { startDate: today });
  expect(titles((await vault.briefing()).today)).toEqual(['Call']);
  vault.write({ [TODAY]: `- [x] ${link}` });
  expect(await vault.briefing()).toMatchObject({
    today: [],
    omitted: [{ task: { title: 'Call' }, reason: 'logbook' }],
  });
  vault.write({ [TODAY]: `- [ ] ${link}` });
  await things.finish('Call', Date.parse(NOW));
  expect(await vault.briefing()).toMatchObject({
    today: [],
    omitted: [{ task: { title: link }, reason: 'logbook' }],
  });
  await things.finish('Call', Date.parse('2026-05-12T10:00Z'));
  expect(await vault.briefing()).toMatchObject({ today: [], omitted: [{ reason: 'superseded' }] });
});

test.each([
  [
    'outdated',
    "UPDATE Meta SET value = '<integer>21</integer>'; ALTER TABLE TMTask RENAME deadline TO dueDate",
    /version 21.*Update Things/,
  ],
  [
    'locked',
    'PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; DELETE FROM TMTag',
    /locked.*restart/,
  ],
  ["not Things'", 'DROP TABLE Meta', /no such table.*Things 3/],
])('a database that is %s says what to do, and the vault still answers', async (_, sql, cause) => {
  const { things, vault } = await withThings({ [TODAY]: '- [ ] Local' });
  await things.sql(sql);
  const briefing = await vault.briefing();
  expect([failureOf(briefing), titles(briefing.today)]).toEqual([
    expect.stringMatching(cause),
    ['Local'],
  ]);
});

test('a missing or denied database, or a hung read, says what to do', async () => {
  const { things, vault } = await withThings();
  await things.stop();
  chmodSync(things.database, 0);
  expect(failureOf(JSON.parse((await vault.runUnprivileged('--json')).stdout))).toMatch(
    /Full Disk Access/,
  );
  chmodSync(things.database, 0o600);
  addProgram(vault, 'sqlite3', 'exec sleep 60');
  expect(failureOf(await vault.json('list'))).toMatch(/did not answer.*permission/);
  vault.env.THINGSDB += '.gone';
  expect(failureOf(await vault.json('list'))).toMatch(/does not exist.*THINGSDB/);
});

test("the database is found in Things' own folder", async () => {
  const home = tempFolder();
  const database = join(
    home,
    'Library/Group Containers/JLMPQHK86H.com.culturedcode.ThingsMac/ThingsData-AB12C/Things Database.thingsdatabase/main.sqlite',
  );
  mkdirSync(dirname(database), { recursive: true });
  const { things, vault } = await withThings({}, database);
  await things.add('Found', { start: 0 });
  Object.assign(vault.env, { HOME: home, THINGSDB: '' });
  expect(titles((await vault.json('list')).inbox)).toEqual(['Found']);
});

test('finishing goes through the app, and only the database can confirm it', async () => {
  const { things, vault } = await withThings();
  await things.add('Call', { startDate: today });
  const id = uuidOf('Call').slice(0, 8);
  addProgram(vault, 'osascript', 'true');
  expect(await vault.run('done', id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not show'),
  });
  addProgram(vault, 'osascript', 'echo "Not authorized (-1743)" >&2; exit 1');
  expect(await vault.run('done', id)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/-1743.*Automation/),
  });
  addProgram(
    vault,
    'osascript',
    `case "$4" in *completed) sqlite3 "$THINGSDB" "UPDATE TMTask SET status = 3, stopDate = 1 WHERE uuid = '$7'";; esac`,
  );
  expect(await vault.json('done', id)).toMatchObject({ changed: true, task: { status: 'done' } });
  expect(await vault.run('done', "x' OR 1=1 --")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No task'),
  });
});

test('a change to a to-do and a line is one change, and is undone through the app', async () => {
  const { things, vault } = await withThings({ [TODAY]: '- [ ] Local\n' });
  await things.add('Call', { startDate: today });
  addProgram(
    vault,
    'osascript',
    `case "$4" in *completed) s=3;; *canceled) s=2;; *) s=0;; esac
    sqlite3 -cmd '.timeout 2000' "$THINGSDB" "UPDATE TMTask SET status = $s, stopDate = 1 WHERE uuid = '$7'"`,
  );
  const ids = [await vault.idOf('Local'), uuidOf('Call')].join();
  const open = async () => titles((await vault.briefing()).today);

  chmodSync(vault.file(TODAY), 0o444);
  expect((await vault.run('done', ids)).stderr).toMatch(/read-only/);
  expect(await open()).toEqual(['Local', 'Call']);

  chmodSync(vault.file(TODAY), 0o644);
  expect(titles((await vault.json('done', ids)).tasks)).toEqual(['Local', 'Call']);
  expect(await open()).toEqual([]);
  await vault.json('undo');
  expect(await open()).toEqual(['Local', 'Call']);

  await vault.json('cancel', uuidOf('Call'));
  await things.finish('Call');
  expect((await vault.run('undo')).stderr).toMatch(/changed since/);
});

test('later to-dos are in Upcoming or Anytime, and the logbook looks as far back as it is asked', async () => {
  const { things, vault } = await withThings({
    'A.md': `- [ ] Friday 📅 2026-05-15\n- [ ] [Same](things:///show?id=${uuidOf('Free')})\n`,
  });
  for (const [title, columns] of Object.entries({
    Free: {},
    Thursday: { start: 2, startDate: tomorrow },
    Deadline: { deadline: packed('2026-05-18') },
    Autumn: { start: 2, startDate: packed('2026-10-01') },
    Someday: { start: 2 },
    Shelved: { type: 1, start: 2 },
    'In shelved': { project: uuidOf('Shelved') },
    January: { status: 3, stopDate: Date.parse('2026-01-05T12:00Z') / 1000 },
  }))
    await things.add(title, columns);
  const { upcoming, anytime, fallback } = await vault.briefing();
  expect(titles(upcoming)).toEqual(['Thursday', 'Friday', 'Deadline']);
  expect([anytime, titles(fallback)]).toEqual([4, ['Free']]);
  const { days } = await logbook(vault.app, { since: '2026-01-05' });
  expect(days).toMatchObject([{ day: '2026-01-05', tasks: [{ title: 'January' }] }]);
});
