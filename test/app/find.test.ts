import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { suggest } from '../../src/fleet/claiming';
import { find } from '../../src/day/find';
import { queryView } from '../../src/day/queries';
import { withGitHub } from '../support/hub-vault';
import { packed, startThings } from '../support/things';
import { DAY, TODAY, makeVault, note, tempFolder, titles } from '../support/vault';

const found = async (app, filter) => titles((await find(app, filter, { limit: 50 })).tasks);
const offered = async (app, where) =>
  (await suggest(app, { limit: 9, where, ttl: 60 })).suggestions.map(({ task }) => task.title);

test('lines with one id are found once, by what any of them says', async () => {
  const { app } = makeVault({
    'Daily/2026-05-12.md': note('- [ ] Stale 🆔 o ⏫'),
    [TODAY]: note('- [ ] Lease 🆔 l', '- [ ] Stale 🆔 o'),
    'Home.md': note('- [ ] Gate 🆔 g', '- [ ] Lease #flat 🆔 l 📅 2026-05-15'),
    'Projects/Yard.md': note('- [ ] Gate #wood 🆔 g'),
  });
  expect(await found(app, 'lease')).toEqual(['Lease']);
  expect(await found(app, '#flat is:today')).toEqual(['Lease #flat']);
  expect(await found(app, 'lease due:none')).toEqual([]);
  expect(await found(app, 'project:yard')).toEqual(['Gate #wood']);
  expect(await found(app, 'gate -#wood')).toEqual([]);
  expect(await found(app, 'priority:high')).toEqual([]);
  expect(await offered(app, '#wood,#flat')).toEqual(['Lease', 'Gate']);
});

test('a moved or archived line does not hide its open twin, and a later day is not offered', async () => {
  const { app } = makeVault({
    [TODAY]: note('- [>] Moved 🆔 m'),
    'Daily/2026-05-15.md': note('- [ ] On Friday'),
    'Archive/Old.md': note('- [ ] Old roof 🆔 r'),
    'Home.md': note('- [ ] Moved here 🆔 m', '- [ ] Roof 🆔 r'),
  });
  expect(await found(app, 'is:anytime')).toEqual(['Moved here', 'Roof']);
  expect(await found(app, 'is:upcoming')).toEqual(['On Friday']);
  expect(await offered(app, '')).toEqual(['Moved here', 'Roof']);
});

test('finished twins are found once', async () => {
  const vault = makeVault({
    [TODAY]: note('- [x] Sign 🆔 s'),
    'Home.md': note(`- [x] Sign #flat 🆔 s ✅ ${DAY}`, '- [x] Post 🆔 p', '- [x] Post 🆔 p'),
    'Work.md': note('- [x] Sign 🆔 s'),
  });
  expect(await found(vault.app, 'is:done')).toEqual(['Sign', 'Post']);
  expect(await found(vault.app, 'done:today #flat')).toEqual(['Sign']);
});

test("a filter reads all of Things' Logbook, and a to-do whose day has come is not someday", async () => {
  const things = await startThings(join(tempFolder(), 'main.sqlite'));
  onTestFinished(things.stop);
  await things.add('Arrived', { start: 2, startDate: packed(DAY) });
  await things.add('Long ago');
  await things.finish('Long ago', Date.parse('2025-01-05T12:00:00Z'));
  const { app } = makeVault(
    { '.freshlist/views.md': note('# Old', '```freshlist', 'done:2025-01-05', '```') },
    { things: { database: things.database } },
  );
  expect(await found(app, 'is:done')).toEqual(['Long ago']);
  expect((await queryView(app, 'Old')).results[0].total).toBe(1);
  expect(await found(app, 'is:someday')).toEqual([]);
  expect(await offered(app, 'source:things')).toEqual(['Arrived']);
});

test('GitHub says when a filter looks further back than it does', async () => {
  const { vault } = await withGitHub(1);
  const problems = async (filter) =>
    (await find(vault.app, filter, { limit: 1 })).sources.flatMap(({ problems }) => problems);
  expect(await problems('is:done')).toMatchObject([
    { message: expect.stringContaining('read back only') },
  ]);
  for (const filter of ['', 'is:open', 'is:done done:>=monday'])
    expect(await problems(filter)).toEqual([]);
});
