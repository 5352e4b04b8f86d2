// These tests cover what times in notes mean for ids, lists, queries and events.
import { describe, expect, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { queryText } from '../../src/day/queries';
import { readAll } from '../../src/day/read';
import { act, capture, setStatus } from '../support/actions';
import { claimNext } from '../support/claims';
import { DAY, makeVault, note, plugin, titles, TODAY } from '../support/vault';

const YESTERDAY = 'Daily/2026-05-12.md';
const inZone = (timeZone) => ({ '.freshlist/config.json': { timeZone } });
const makeUtcVault = (files) => makeVault({ ...inZone('UTC'), ...files });
const listTasks = async (vault) => (await allTasks(vault.app)).tasks;
const withTimes = (tasks) => tasks.map(({ time, title }) => `${time} ${title}`);

describe('an id', () => {
  test('outlasts a change of hour, which changes the revision', async () => {
    const vault = makeUtcVault({ [TODAY]: note('- [ ] Lab') });
    const seen = [];
    for (const line of ['Lab', '09:00 Lab', '2pm-3pm Lab', `Lab (@${DAY} 16:00)`]) {
      vault.write({ [TODAY]: note(`- [ ] ${line}`) });
      seen.push(...(await listTasks(vault)));
    }
    expect(new Set(seen.map(({ id }) => id)).size).toBe(1);
    expect(new Set(seen.map(({ revision }) => revision)).size).toBe(4);
  });

  test('follows the time of a namesake, and not its position', async () => {
    const vault = makeUtcVault({ [TODAY]: note('- [ ] 08:00 Pills', '- [ ] 20:00 Pills') });
    const [morning] = await listTasks(vault);
    vault.write({ [TODAY]: note('- [ ] 20:00 Pills', '- [ ] 14:00 Pills', '- [ ] 08:00 Pills') });
    expect((await setStatus(vault.app, morning.id, 'done')).task.line).toBe(3);
    const { today, logbook } = await vault.briefing();
    expect(withTimes(today).sort()).toEqual(['14:00 Pills', '20:00 Pills']);
    expect(withTimes(logbook)).toEqual(['08:00 Pills']);
  });

  test('and a claim from when the title had the time still find the task', async () => {
    const vault = makeUtcVault({ 'A.md': note('- [/] 06:45 Wake') });
    const [{ task }] = (await claimNext(vault.app, 'first', 600, 1)).suggestions;
    expect(task.title).toBe('06:45 Wake');
    vault.write({ 'A.md': note(`- [ ] 07:15 Wake ⏳ ${DAY}`, `- [/] 06:45 Wake ⏳ ${DAY}`) });
    expect(await listTasks(vault)).toMatchObject([{ time: '07:15' }, { claimedBy: 'first' }]);
    expect((await setStatus(vault.app, task.id, 'done')).task.line).toBe(2);
  });
});

describe('a rolled-over copy', () => {
  test.each([
    ['may be at another hour', ['08:00 Lab'], ['[ ] 15:00 Lab'], ['15:00 Lab']],
    ['leaves a namesake', ['08:00 Pills', '20:00 Pills'], ['[x] 08:00 Pills'], ['20:00 Pills']],
    [
      'may move beside a namesake',
      ['08:00 Pills', '20:00 Pills'],
      ['[ ] 09:00 Pills', '[ ] 20:00 Pills'],
      ['09:00 Pills', '20:00 Pills'],
    ],
  ])('%s', async (_, earlier, later, expected) => {
    const vault = makeUtcVault({
      [YESTERDAY]: note(...earlier.map((line) => `- [ ] ${line}`)),
      [TODAY]: note(...later.map((line) => `- ${line}`)),
    });
    expect(withTimes((await vault.briefing()).today)).toEqual(expected);
  });

  test('is the one at its own hour', async () => {
    const pills = note('- [ ] 08:00 Pills', '- [ ] 20:00 Pills');
    const vault = makeUtcVault({ [YESTERDAY]: pills });
    const [, evening] = await listTasks(vault);
    vault.write({ [TODAY]: pills });
    const { task } = await setStatus(vault.app, evening.id, 'done');
    expect(task).toMatchObject({ path: TODAY, time: '20:00' });
  });
});

test("a template's timed task is a habit at any hour", async () => {
  const vault = makeUtcVault({
    '.obsidian/daily-notes.json': { folder: 'Daily', template: 'Template' },
    'Template.md': note('- [ ] 06:45 Wake', '- [ ] 21:00 Close {{date}}'),
    [YESTERDAY]: note('- [ ] 06:45 Wake', '- [ ] 21:00 Close 2026-05-12'),
    [TODAY]: note('- [ ] 07:30 Wake', '- [ ] 09:00 Lab'),
  });
  const { today } = await vault.briefing();
  expect(today.map(({ title, habit }) => [title, habit])).toEqual([
    ['Lab', undefined],
    ['Wake', true],
  ]);
});

test.each([
  ['description regex matches /^06:45 Wake$/', ['Wake']],
  ['description includes (@', ['Ring']],
  ['has scheduled date', []],
])('the query "%s" sees a line as the Tasks plugin does', async (query, expected) => {
  const vault = makeUtcVault({ [TODAY]: note('- [ ] 06:45 Wake', `- [ ] Ring (@${DAY} 14:00)`) });
  const { results } = await queryText(vault.app, query);
  expect(titles(results[0].groups.flatMap(({ tasks }) => tasks))).toEqual(expected);
});

describe("TaskNotes' date", () => {
  const withDate = (row) =>
    makeVault({
      ...plugin('tasknotes', {}),
      ...inZone('America/New_York'),
      'Bins.md': note('---', 'tags: [task]', 'status: open', row, '---'),
    });

  test.each([
    [`scheduled: ${DAY}`, [DAY, undefined, undefined]],
    [`scheduled: ${DAY}T01:30`, [DAY, '01:30', undefined]],
    [`scheduled: ${DAY}T01:30:00Z`, ['2026-05-12', '21:30', undefined]],
    [`scheduled: "${DAY}T15:30:00.000+02:00"`, [DAY, '09:30', undefined]],
    [`due: ${DAY} 17:00`, [DAY, '17:00', true]],
  ])("%s is read on the user's clock", async (row, expected) => {
    const [{ scheduled, due, time, isTimeDue }] = await listTasks(withDate(row));
    expect([scheduled ?? due, time, isTimeDue]).toEqual(expected);
  });

  test('repeats on its own weekday, though that is another in UTC', async () => {
    const vault = withDate(`scheduled: ${DAY}T01:30:00Z\nrecurrence: FREQ=WEEKLY`);
    const { task } = await act(vault, 'done', 'Bins');
    const [next] = await listTasks(vault);
    expect(next).toMatchObject({ status: 'open', scheduled: '2026-05-19', time: '21:30' });
    await setStatus(vault.app, task.id, 'open');
    expect(vault.read('Bins.md')).toContain(`${DAY}T01:30:00Z`);
  });

  test('keeps its local time and its form when it moves past a change of the clocks', async () => {
    const vault = withDate(`scheduled: ${DAY}T01:30:00Z`);
    const { task } = await act(vault, 'postpone', 'Bins', { when: '2026-12-01' });
    expect(task).toMatchObject({ scheduled: '2026-12-01', time: '21:30' });
    expect(vault.read('Bins.md')).toContain('2026-12-02T02:30:00Z');
  });
});

describe('a bullet with a time range', () => {
  async function listEvents(vault, first, last = first) {
    const { events } = (await readAll(vault.app)).vaults[0].listEvents({ first, last });
    return events.map(
      ({ title, start, end }) => `${start.slice(5, 16)} ${end.slice(5, 16)} ${title}`,
    );
  }

  test('is an event unless it is in the Work Log, and a capture stays one', async () => {
    const vault = makeUtcVault({
      'Other.md': note('- 09:00 - 10:00 No day'),
      [TODAY]: note(
        '- **4pm–4:30pm** School run',
        '- **17:00 - 18:00 Swim**',
        '- 11:00 No range',
        '- 12:00 - 13:00',
        '- [ ] 14:00 - 15:00 Lab',
        '## Captures',
        '- 09:00 - 09:15 Stand-up',
        '- 3 - 4 eggs',
        '## Work Log',
        '- 08:00 - 09:00 Wrote',
      ),
    });
    expect(await listEvents(vault, DAY)).toEqual([
      '05-13T09:00 05-13T09:15 Stand-up',
      '05-13T16:00 05-13T16:30 School run',
      '05-13T17:00 05-13T18:00 **Swim**',
    ]);
    expect(titles((await vault.briefing()).inbox)).toEqual([
      '09:00 - 09:15 Stand-up',
      '3 - 4 eggs',
    ]);
  });

  test("is found in any day's note, and on the next day if it passes midnight", async () => {
    const vault = makeUtcVault({
      [TODAY]: note('- [ ] Lab'),
      'Daily/2025-01-06.md': note('- 23:00 - 01:00 Ferry', '- 22:00 - 24:00 Film'),
    });
    const [film, ferry] = ['01-06T22:00 01-07T00:00 Film', '01-06T23:00 01-07T01:00 Ferry'];
    expect(await listEvents(vault, '2025-01-06', '2025-01-07')).toEqual([film, ferry]);
    expect(await listEvents(vault, '2025-01-07')).toEqual([ferry]);
    expect(await listEvents(vault, '2025-01-05')).toEqual([]);
  });

  test('can be captured, and the answer says where it shows', async () => {
    const vault = makeUtcVault({ [TODAY]: '' });
    const { task, notices } = await capture(vault.app, '16:00 - 16:30 School run');
    expect(task).toMatchObject({ kind: 'capture', title: '16:00 - 16:30 School run' });
    expect(notices.join()).toContain('agenda');
    expect(await listEvents(vault, DAY)).toEqual(['05-13T16:00 05-13T16:30 School run']);
  });
});
