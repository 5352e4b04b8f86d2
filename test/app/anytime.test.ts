import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listOldCaptures, listProjectTasks } from '../../src/day/anytime';
import { groupAnytime } from '../../src/day/anytime-groups';
import { selectBriefing, selectList } from '../../src/day/briefing';
import { suggest } from '../../src/fleet/claiming';
import { find } from '../../src/day/find';
import { readAll } from '../../src/day/read';
import { review } from '../../src/day/review';
import { toTasks } from '../../src/core/lists';
import { isOpen } from '../../src/core/task';
import { emptyDayInWords } from '../../src/core/answers';
import { TODAY, makeVault, note, titles } from '../support/vault';

const OLD = 'Daily/2026-01-05.md';
const next = (app, limit, claim?) => suggest(app, { limit, claim, ttl: 60 });

test('Anytime holds what no list does, once each, grouped with the current work first', async () => {
  const { app } = makeVault({
    [TODAY]: note('- [ ] Planned 🆔 p'),
    'Daily/2026-01-04.md': note('- [ ] Forgotten', '- [ ] Oldest'),
    [OLD]: note('- [ ] Forgotten', '## Captures', '- Idea', '## End-of-Day Check', '- [ ] Desk'),
    'Archive/Flat.md': note('- [ ] Archived'),
    'Home.md': note(
      '- [ ] Planned 🆔 p',
      '- [ ] Soon 🆔 s 📅 2026-05-15',
      '- [ ] Soon 🆔 s',
      '- [ ] Lease 📅 2026-09-01',
      '- [ ] Twin 🆔 t',
      '- [ ] Twin 🆔 t',
    ),
    'Projects/Boat.md': note('---', 'status: paused', '---', '- [ ] Sand hull'),
    'Projects/Kitchen/_project.md': note('- [ ] Order tiles [estimate:: 1h30m]', '- [x] Measure'),
    'Projects/Kitchen/Quotes.md': note('- [ ] Ring fitter 📅 2026-05-13'),
    'Weeks/2026-W20.md': note('- [ ] This week'),
  });
  const read = await readAll(app);
  expect(groupAnytime(read).map(({ name, list }) => [name, ...titles(toTasks(list()))])).toEqual([
    ['2026-W20', 'This week'],
    ['Kitchen', 'Order tiles [estimate:: 1h30m]'],
    ['Home', 'Lease', 'Twin'],
    ['Flat', 'Archived'],
    ['Boat', 'Sand hull'],
    ['2026-01-05', 'Forgotten', 'Idea'],
    ['2026-01-04', 'Oldest'],
  ]);
  expect(selectBriefing(read)).toMatchObject({ anytime: 9, tooOld: 3 });
  expect(listProjectTasks(read, 'Kitchen')).toMatchObject([
    { title: 'Ring fitter', project: 'Kitchen' },
    { project: 'Kitchen', minutes: 90 },
  ]);
  for (const answer of [
    await next(app, 1),
    await review(app),
    selectList(await readAll(app), 'today', 1),
  ])
    expect(answer.tooOld).toBe(3);
});

test('captures that have aged out of the Inbox are counted and found, unless they were dealt with', async () => {
  const { app } = makeVault({
    [TODAY]: note('## Captures', '- Fresh', '- Copied'),
    'Daily/2026-01-04.md': note('## Captures', '- Oldest', '- Copied', '- [ ] Shelved #someday'),
    [OLD]: note('- [ ] Task', '## Captures', '- Idea', '  - [ ] Step', '- [ ] Dated 📅 2027-01-01'),
  });
  const read = await readAll(app);
  expect(selectBriefing(read)).toMatchObject({ oldCaptures: 3, tooOld: 5, anytime: 6 });
  expect(titles(listOldCaptures(read))).toEqual(['Idea', 'Step', 'Oldest']);
  const found = async (filter) => titles((await find(app, filter, { limit: 9 })).tasks).sort();
  expect(await found('is:old-capture')).toEqual(['Idea', 'Oldest', 'Step']);
  expect(await found('is:anytime -is:old-capture')).toEqual(['Dated', 'Shelved #someday', 'Task']);
});

test('the fallback fills the empty places: next actions, then by urgency, and nothing set aside', async () => {
  const { app } = makeVault({
    [TODAY]: note('- [ ] Planned'),
    'TODO.md': note(
      '- [ ] Gate 🆔 g',
      '- [ ] Roof 🔺',
      '- [ ] Blocked ⛔ g',
      '- [ ] Parcel #Waiting',
      '- [ ] Sail #someday',
      '- [ ] Prune 🛫 2026-10-01',
    ),
    'Archive/Flat.md': note('- [ ] Archived'),
    'Projects/Boat.md': note('---', 'status: paused', '---', '- [ ] Sand hull'),
    'Projects/Garden.md': note(
      '---',
      'next-action: Sow beans',
      '---',
      '- [ ] Dig',
      '- [ ] Sow beans',
    ),
    'Projects/Kitchen.md': note('- [ ] Tiles', '- [ ] Paint 🔽'),
  });
  const fallback = async (limit) => titles((await next(app, limit)).fallback);
  expect(await fallback(20)).toEqual(['Sow beans', 'Tiles', 'Roof', 'Dig', 'Gate', 'Paint']);
  expect(await fallback(2)).toEqual(['Sow beans']);
  expect(await fallback(1)).toEqual([]);
  expect((await next(app, 1, 'a')).claim).not.toBeNull();
  expect((await next(app, 1, 'b')).claim).toBeNull();
});

test('"Nothing is open" is said only when nothing is', async () => {
  const words = async (text) =>
    emptyDayInWords(await makeVault({ 'TODO.md': text }).briefing(), true);
  expect(await words('- [x] Gate\n')).toBe('Nothing is open for today');
  expect(await words('- [ ] Gate\n')).toBe('Nothing is planned for today');
});

test('in any vault, every open task is in a list, in Left out or in Anytime, and Anytime shares none', async () => {
  const line = fc.tuple(
    fc.constantFrom('- [ ] ', '- [ ] ', '  - [/] ', '- [x] ', '- [>] ', '- ', '## Captures\n- '),
    fc.subarray([' #waiting', ' ⛔ k', ' 🔁 every day', ' 🛫 2026-06-01']),
    fc.constantFrom('', '', ' ⏳ 2026-05-12', ' ⏳ 2026-05-15', ' ⏳ 2026-08-01'),
    fc.constantFrom('', '', ' 📅 2026-05-13', ' 📅 2026-05-20', ' 📅 2026-05-21'),
  );
  const paths = [
    TODAY,
    OLD,
    'Daily/2026-05-12.md',
    'Daily/2026-05-30.md',
    'Inbox.md',
    'Home.md',
    'Archive/A.md',
    'Projects/P.md',
  ];
  const notes = fc.array(fc.array(line, { maxLength: 5 }), {
    minLength: paths.length,
    maxLength: paths.length,
  });
  const vault = makeVault({ 'Blocker.md': '- [ ] Blocker 🆔 k\n' });
  await fc.assert(
    fc.asyncProperty(notes, async (all) => {
      // Titles differ, since a rolled-over copy stands for its original.
      const textOf = (lines, n) =>
        note(
          ...lines.map(
            ([start, ...fields], i) => `${start}Task ${n}.${i}${fields.flat().join('')}`,
          ),
        );
      vault.write(Object.fromEntries(all.map((lines, n) => [paths[n], textOf(lines, n)])));
      const read = await readAll(vault.app);
      const { today, inbox, upcoming, omitted, anytime } = selectBriefing(read);
      const ids = (tasks) => tasks.filter(isOpen).map(({ id }) => id);
      const listed = new Set(
        ids([...today, ...inbox, ...upcoming, ...omitted.map(({ task }) => task)]),
      );
      const rest = ids(groupAnytime(read).flatMap((group) => toTasks(group.list())));
      expect([...listed, ...rest].sort()).toEqual(ids(read.readings[0].tasks()).sort());
      expect(anytime).toBe(rest.length);
    }),
    { numRuns: 40 },
  );
});
