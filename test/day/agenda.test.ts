import { describe, expect, test } from 'vitest';
import { MOST_EVENTS } from '../../src/core/events';
import { readAgenda } from '../../src/day/agenda';
import { briefing } from '../../src/day/briefing';
import { addEvents, timedEvent } from '../support/events';
import { DAY, makeVault, note, titles, TODAY } from '../support/vault';

const CONFIG = '.freshlist/config.json';
const on = (title, start, end, more?) =>
  timedEvent(title, `${DAY}T${start}`, `${DAY}T${end}`, more);

function open({ files = {}, events = [], config = {}, now = `${DAY}T08:00:00Z` }) {
  const { app } = makeVault({ ...files, [CONFIG]: { timeZone: 'UTC', ...config } }, { now });
  addEvents(app, events);
  return app;
}
const readDays = async (given, request?) => (await readAgenda(open(given), request)).days;

describe('free time', () => {
  const allDay = { title: 'Fair', allDay: true, start: DAY, lastDay: DAY };
  test.each([
    ['an empty day', [], [], 480],
    ['events that overlap', [on('A', '10:00', '11:00'), on('B', '10:30', '11:30')], [], 390],
    ['an event inside another', [on('A', '10:00', '13:00'), on('B', '11:00', '12:00')], [], 300],
    ['events at the edges', [on('A', '07:00', '09:30'), on('B', '16:45', '20:00')], [], 435],
    [
      'events that take no time',
      [allDay, on('B', '10:00', '11:00', { transparent: true })],
      [],
      480,
    ],
    ['a block over an event', [on('A', '10:00', '11:00')], ['10:30 - 12:00 Lab'], 360],
    ['a block with no end', [], ['10:00 Ring'], 450],
    ['a deadline', [], [`Send it 📅 ${DAY} 12:00`], 480],
    ["another day's block", [], ['10:00 - 12:00 Lab ⏳ 2026-05-14'], 480],
  ])('with %s', async (_, events, lines, free) => {
    const files = { [TODAY]: note(...lines.map((line) => `- [ ] ${line}`)) };
    expect((await readDays({ files, events }))[0].freeMinutes).toBe(free);
  });

  test('counts only what is still ahead', async () => {
    const given = { events: [on('A', '15:00', '16:00')], now: `${DAY}T15:20:30Z` };
    const days = await readDays(given, { day: 'yesterday', days: 3 });
    expect(days.map(({ freeMinutes }) => freeMinutes)).toEqual([0, 60, 480]);
  });

  test('is taken by a block that runs on from the day before', async () => {
    const files = { [TODAY]: '- [ ] 22:00 - 10:00 Night shift\n' };
    expect((await readDays({ files }, { day: 'tomorrow' }))[0].freeMinutes).toBe(420);
  });

  test.each([
    ['2027-03-28', '00:00-06:00', '00:00', 300],
    ['2026-10-25', '00:00-06:00', '00:00', 420],
    ['2027-03-28', '00:00-24:00', '00:00', 23 * 60],
    ['2027-03-28', '09:00-17:00', '00:00', 480],
    ['2027-03-27', '20:00-04:00', '04:00', 420],
    ['2026-10-24', '20:00-04:00', '04:00', 540],
    ['2026-06-01', '22:00-06:00', '00:00', 480],
    ['2026-06-01', '03:00-11:00', '04:00', 480],
  ])('in Berlin on %s, working %s in a day from %s', async (day, workHours, dayStartsAt, free) => {
    const config = { timeZone: 'Europe/Berlin', workHours, dayStartsAt };
    expect((await readDays({ config }, { day }))[0].freeMinutes).toBe(free);
  });

  test.each(['9-5', '09:00', '09:00-25:00', '9:00-09:00', ''])(
    'refuses "%s"',
    async (workHours) => {
      const { app } = makeVault({ [CONFIG]: { workHours } });
      await expect(readAgenda(app)).rejects.toThrow(/workHours: must/);
    },
  );
});

describe('events', () => {
  test('are on each day that they overlap, the all-day ones first', async () => {
    const events = [
      timedEvent('Overnight', `${DAY}T22:00`, '2026-05-14T02:00'),
      timedEvent('Until midnight', `${DAY}T21:00`, '2026-05-14T00:00'),
      timedEvent('Instant', '2026-05-14T00:00', '2026-05-14T00:00'),
      { title: 'Fair', allDay: true, start: '2026-05-14', lastDay: '2026-05-15' },
    ];
    expect((await readDays({ events }, { days: 4 })).map((day) => titles(day.events))).toEqual([
      ['Until midnight', 'Overnight'],
      ['Fair', 'Overnight', 'Instant'],
      ['Fair'],
      [],
    ]);
  });

  test('and blocks of the night end a day that starts at 04:00', async () => {
    const given = {
      config: { dayStartsAt: '04:00' },
      files: { [TODAY]: note('- [ ] 01:00 Stars', '- [ ] 23:00 Dishes') },
      events: [timedEvent('Launch', '2026-05-14T02:00', '2026-05-14T03:00')],
    };
    const [today, tomorrow] = await readDays(given, { days: 2 });
    expect([today.tasks, today.events, tomorrow.events].map(titles)).toEqual([
      ['Dishes', 'Stars'],
      ['Launch'],
      [],
    ]);
  });

  test('of all sources are cut together, and those that were cut still take time', async () => {
    const app = open({ events: Array(MOST_EVENTS).fill(on('Early', '09:00', '10:00')) });
    addEvents(app, [on('Late', '16:00', '17:00')], { name: 'other' });
    const { days, sources } = await readAgenda(app);
    expect([days[0].events.length, days[0].freeMinutes]).toEqual([MOST_EVENTS, 360]);
    expect(sources.map(({ problems }) => problems)).toMatchObject([
      [],
      [],
      [{ code: 'incomplete', message: expect.stringContaining('cut on 13 May') }],
    ]);
  });

  test("that are missing are a problem of their source's, in the briefing too", async () => {
    const { app } = makeVault();
    const problems = [{ code: 'incomplete', message: 'An event has an unknown zone.' }];
    addEvents(app, [], { problems });
    for (const { sources } of [await readAgenda(app), await briefing(app)])
      expect(sources.map((source) => source.problems)).toEqual([[], problems]);
  });

  test('are never taken from a read that was made for another answer', async () => {
    const { app } = makeVault();
    const requests = addEvents(app, []);
    await Promise.all([briefing(app), readAgenda(app), readAgenda(app, { days: 2 })]);
    expect(requests.map(({ isForAgenda }) => isForAgenda)).toEqual([undefined, true]);
  });
});

describe('tasks', () => {
  test("of today have the timed ones first, and the others' estimates are planned", async () => {
    const files = {
      [TODAY]: note(
        '- [ ] Sand (30 min)',
        '- [ ] 14:00 Lab (1h)',
        `- [ ] Send it (5 min) 📅 ${DAY} 12:00`,
        '- [ ] 9:00 Ring',
        '- [x] Sweep (3h)',
      ),
      'Daily/2026-05-12.md': '- [ ] 07:00 Missed (10 min)\n',
    };
    const [{ tasks, plannedMinutes }] = await readDays({ files });
    expect(titles(tasks).map((title) => title.split(' ')[0])).toEqual(
      'Ring Send Lab Sand Missed'.split(' '),
    );
    expect(plannedMinutes).toBe(45);
  });

  test.each(['2026-05-15', '2026-07-15'])('come up on %s, each item once', async (day) => {
    const files = {
      [TODAY]: `- [ ] Put off ⏳ ${day}\n`,
      [`Daily/${day}.md`]: note('- [ ] In its note', '- [ ] 10:00 Timed', '- [x] Done early'),
      'Work.md': note(
        `- [ ] Due 📅 ${day}`,
        `- [ ] Twin 🆔 a ⏳ ${day}`,
        `- [ ] Planned earlier ⏳ 2026-05-14 📅 ${day}`,
        `- [ ] Finished twin 🆔 b ⏳ ${day}`,
      ),
      'Home.md': note(`- [ ] Twin 🆔 a ⏳ ${day}`, `- [x] Finished twin 🆔 b ✅ ${DAY}`),
      'Plain.md': `- [ ] Alone ⏳ ${day}\n`,
      'Archive/Old.md': `- [ ] Archived 📅 ${day}\n`,
      'Projects/Shed.md': note('---', 'status: paused', '---', `- [ ] Paused 📅 ${day}`),
    };
    const [first, ...rest] = titles((await readDays({ files }, { day }))[0].tasks);
    expect([first, ...rest.sort()]).toEqual([
      'Timed',
      'Alone',
      'Due',
      'In its note',
      'Put off',
      'Twin',
    ]);
  });

  test('are on the day when they are planned, and not again when they are due', async () => {
    const files = {
      [TODAY]: note('- [ ] Write (2h) 📅 2026-05-14', '- [ ] 10:00 Lab (1h) 📅 2026-05-14'),
      'A.md': note('- [ ] Send (5 min) 📅 2026-05-14', '- [/] 9:00-10:00 Begun 📅 2026-05-14'),
    };
    const days = await readDays({ files }, { days: 2 });
    expect(days.map(({ plannedMinutes }) => plannedMinutes)).toEqual([120, 5]);
    expect(titles(days[1].tasks)).toEqual(['Begun', 'Send (5 min)']);
  });

  test('that were left open are on today, and not on their past day', async () => {
    const files = { 'Daily/2026-05-12.md': '- [ ] Missed\n' };
    const days = await readDays({ files }, { day: 'yesterday', days: 2 });
    expect(days.map(({ tasks }) => titles(tasks))).toEqual([[], ['Missed']]);
  });
});

test.each([
  [{ day: 'soon' }, /not a day/],
  [{ days: 367 }, /at most 366 days/],
  [{ day: '9999-12-31' }, /within the years/],
  [{ day: '0000-01-01' }, /within the years/],
])('an agenda refuses %j', async (request, message) => {
  await expect(readAgenda(makeVault().app, request)).rejects.toThrow(message);
});
