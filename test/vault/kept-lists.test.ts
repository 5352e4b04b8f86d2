// What is kept from read to read, in memory and in the index, never changes an answer.
import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { clockAt } from '../../src/core/clock';
import { addDays, DAY_MS } from '../../src/core/day';
import { cacheFolderIn } from '../../src/disk/cache';
import { DAY, dueToday, makeVault, note, NOW, plugin, TODAY } from '../support/vault';

// An hour later every file is old, so its stats are trusted and no save is waited for.
beforeEach(() => {
  const { now } = Date;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 3_600_000);
  return () => clock.mockRestore();
});

const readOn = (app, ahead = 0, everyByte = false) =>
  app.vaults[0].read({ clock: clockAt(Date.parse(NOW) + ahead * DAY_MS, {}), everyByte });

const CONFIG = '.freshlist/config.json';
const SETTINGS = { dailyFolder: 'Daily', dailyTemplate: 'Template.md', projectsFolder: 'Projects' };
const PROJECT = 'Projects/Shed/_project.md';
const DAILIES = [-40, -30, -2, -1, 0, 1].map((ahead) => `Daily/${addDays(DAY, ahead)}.md`);
const OTHERS = ['Notes/A.md', 'Projects/Shed/Wood.md', 'Archive/B.md', 'Inbox.md', '2026-W20.md'];

const path = fc.constantFrom(...DAILIES, ...OTHERS);
const date = fc.constantFrom(-1, 0, 1, 8, 30).map((ahead) => addDays(DAY, ahead));
const title = fc.constantFrom('Saw', 'Sand', 'Paint', 'Oil', 'Glue', 'Nail');
const field = fc.oneof(
  { weight: 3, arbitrary: fc.constant('') },
  fc.constantFrom('🆔 a', '🆔 b', '⛔ a', '⛔ b', '🆔 a ⛔ b', '🆔 b ⛔ a'),
  fc.constantFrom('#waiting', '#later', '🔁 every week', 'https://github.com/o/r/issues/1'),
  fc.tuple(fc.constantFrom('📅', '⏳', '🛫', '✅'), date).map((parts) => parts.join(' ')),
);
const box = fc.constantFrom('[ ] ', '[ ] ', '[ ] ', '[x] ', '[/] ', '[-] ', '[i] ', '');
const line = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(fc.constantFrom('', '', '  '), box, title, field)
      .map(([indent, ...parts]) => `${indent}- ${parts[0]}${parts[1]} ${parts[2]}`),
  },
  fc.constantFrom('## Captures', '## Captures', '## Garden'),
);
const text = fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => note(...lines));

const taskFile = (...rows) => note('---', 'tags: [task]', ...rows, '---');
const status = fc.constantFrom('status: open', 'status: done');
const taskFiles = fc.oneof(
  date.map((day) => ({
    'Tasks/Bins.md': taskFile(
      'status: open',
      'recurrence: DTSTART:20260501;FREQ=DAILY',
      `scheduled: ${day}`,
    ),
  })),
  fc.tuple(status, date).map(([row, day]) => ({
    'Tasks/Once.md': taskFile(row, 'recurrence_parent: "[[Bins]]"', `occurrence_date: ${day}`),
  })),
);

/** A step is the files to write, where `null` deletes one, or else a function from the files to those. */
const rewrite = (pattern, by) =>
  path.map((at) => (files) => files[at] && { [at]: files[at].replace(pattern, by) });
const step = fc.oneof(
  fc.tuple(path, text).map(([at, lines]) => ({ [at]: lines })),
  path.map((at) => ({ [at]: null })),
  rewrite('[ ]', '[x]'),
  field.map((fields) => ({
    [DAILIES[0]]: note('## Captures', `- Idea ${fields}`, '- Wish #someday'),
  })),

  rewrite(/Saw|Sand|Paint/, 'Drill'),
  fc.tuple(path, path).map(
    ([from, to]) =>
      (files) =>
        files[from] && { [from]: null, [to]: files[from] },
  ),
  fc.tuple(path, fc.constantFrom(...DAILIES)).map(
    ([from, to]) =>
      (files) =>
        files[from] && { [to]: (files[to] ?? '') + files[from] },
  ),
  fc
    .constantFrom('active', 'paused')
    .map((is) => ({ [PROJECT]: note('---', `status: ${is}`, '---', dueToday('Roof')) })),
  title.map((habit) => ({ 'Template.md': `- [ ] ${habit}\n` })),
  fc
    .constantFrom(
      { carryOverDays: 1 },
      { carryOverDays: 35 },
      { somedayTags: ['later'] },
      { projectsFolder: 'Notes' },
    )
    .map((more) => ({ [CONFIG]: JSON.stringify({ ...SETTINGS, ...more }) })),
  taskFiles,
  fc.constantFrom(0, 1, 2, 25),
);

function describeDay(reading, day) {
  const { anytime, moreAnytime, hindered, markers, ...lists } = reading.lists(day);
  const all = moreAnytime.listAll();
  // The notes that were passed over hold just what their summaries said.
  const counted = all.filter((item) => !anytime.includes(item));
  expect(moreAnytime.counts).toEqual({
    anytime: counted.filter(({ aliases }) => aliases.length === 0).length,
    tooOld: counted.filter(({ isTooOld }) => isTooOld).length,
    oldCaptures: counted.filter(({ isOldCapture }) => isOldCapture).length,
  });
  const items = all.map(({ facts, candidate, ...item }) => [item, facts.title, candidate()]);
  return { ...lists, items, hindered: hindered(), markers: markers() };
}

async function describe(app, ahead, everyByte?) {
  const reading = await readOn(app, ahead, everyByte);
  const days = [ahead, ahead + 1].map((each) => describeDay(reading, addDays(DAY, each)));
  return JSON.parse(JSON.stringify([days, reading.status.problems, reading.overview().projects]));
}

test(
  'after any edits, kept lists and those from the index equal lists made from nothing',
  { timeout: 300_000 },
  async () => {
    const filler = Array.from({ length: 100 }, (_, index) => [`Prose/${index}.md`, 'Text\n']);
    const vault = makeVault({ ...Object.fromEntries(filler), ...plugin('tasknotes', {}) });
    const files = {};
    let saves = 0;
    const save = (changes) => {
      for (const [at, content] of Object.entries(changes)) {
        files[at] = content;
        if (content === null) fs.rmSync(vault.file(at), { force: true });
        else {
          vault.write({ [at]: content });
          // Two saves within one tick of the disk's clock would otherwise have the same stats.
          fs.utimesSync(vault.file(at), 0, Date.parse(NOW) / 1000 - ++saves);
        }
      }
    };
    const start = fc.record(Object.fromEntries([...DAILIES, ...OTHERS].map((at) => [at, text])));
    const steps = fc.array(step, { minLength: 6, maxLength: 10 });
    await fc.assert(
      fc.asyncProperty(start, steps, async (notes, changes) => {
        save(Object.fromEntries(Object.keys(files).map((at) => [at, null])));
        save({ [CONFIG]: JSON.stringify(SETTINGS), [PROJECT]: dueToday('Roof'), ...notes });
        const running = vault.open();
        let ahead = 0;
        for (const change of [0, ...changes]) {
          if (typeof change === 'number') ahead = change;
          else save((typeof change === 'function' ? change(files) : change) || {});
          const fresh = vault.open({ stateFolder: join(vault.home, 'unused') });
          const expected = await describe(fresh, ahead, true);
          expect(await describe(vault.open(), ahead)).toEqual(expected);
          expect(await describe(running, ahead)).toEqual(expected);
        }
      }),
      { numRuns: 20, endOnFailure: true },
    );
    expect(fs.readdirSync(cacheFolderIn(vault.stateFolder))).not.toEqual([]);
  },
);

test('an edit works out only its own note, and those that it bears on', async () => {
  const yesterday = DAILIES[3];
  const vault = makeVault({
    [TODAY]: '- [ ] Plan 🆔 p\n',
    [DAILIES[2]]: '- [ ] Carried\n',
    [yesterday]: '- [ ] Rolled\n',
    'Blocked.md': dueToday('Blocked ⛔ p'),
    'Free.md': dueToday('Free'),
  });
  const before = new Set((await readOn(vault.app)).lists(DAY).today);
  vault.write({ [TODAY]: note('- [x] Plan 🆔 p', '- [ ] Rolled') });
  const { today } = (await readOn(vault.app)).lists(DAY);
  const kept = today.filter((candidate) => before.has(candidate));
  expect(kept.map(({ task }) => task.title)).toEqual(['Carried', 'Free']);
  expect(
    today.filter((each) => !before.has(each)).map(({ task, leftOut }) => [task.path, leftOut]),
  ).toEqual([
    [TODAY, undefined],
    ['Blocked.md', undefined],
    [yesterday, 'superseded'],
  ]);
});
