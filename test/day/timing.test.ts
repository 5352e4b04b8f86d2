import { describe, expect, test } from 'vitest';
import { explainMisfit, mainReason } from '../../src/core/rank';
import { readAgenda } from '../../src/day/agenda';
import { briefing, selectBriefing } from '../../src/day/briefing';
import { withEvents } from '../../src/day/context';
import { readAll } from '../../src/day/read';
import { review } from '../../src/day/review';
import { select } from '../../src/day/select';
import { findNextRankingChange } from '../../src/day/suggestions';
import { suggest } from '../../src/fleet/claiming';
import { addEvents, timedEvent } from '../support/events';
import { DAY, makeVault, note, titles, TODAY } from '../support/vault';

const tasks = (...lines) => note(...lines.map((line) => line.replace(/^\t*/, '$&- [ ] ')));

function openAt(time, files, config = {}) {
  const now = time.length > 5 ? time : `${DAY}T${time}:00Z`;
  const settings = { '.freshlist/config.json': { timeZone: 'UTC', ...config } };
  return makeVault({ ...files, ...settings }, { now }).app;
}
const rankAt = async (...given: Parameters<typeof openAt>) =>
  (await select(openAt(...given), 10)).suggestions;

test.each([
  ['14:44', 2, 'later today, at 15:00'],
  ['14:45', 0, 'about to start, at 15:00'],
  ['15:00', 0, 'under way until 15:30'],
  ['15:29', 0, 'under way until 15:30'],
  ['15:30', 1, 'planned for today'],
])('at %s a block of 15:00 has place %i, as "%s"', async (time, place, why) => {
  const files = { [TODAY]: tasks('15:00 Lab', 'Urgent 🔺 📅 2026-05-06', 'Minor ⏬') };
  const suggestion = (await rankAt(time, files))[place];
  expect([suggestion.task.title, mainReason(suggestion)]).toEqual(['Lab', why]);
  expect(suggestion.reasons.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(
    suggestion.score,
  );
});

test('later blocks wait in order, after the Inbox and the habits, and habits lead and wait too', async () => {
  const habits = ['15:00 Stretch', '18:00 Walk', 'Read'];
  const files = {
    'Templates/Daily.md': tasks(...habits),
    [TODAY]: tasks(...habits, '19:00 Choir 🔺', '15:10 Ring', '17:00 Shop', '06:45 Wake'),
    'Inbox/Idea.md': 'Something\n',
  };
  const ranked = await rankAt('15:05', files, { dailyTemplate: 'Templates/Daily.md' });
  expect(titles(ranked)).toEqual('Stretch Ring Wake Idea Read Shop Walk Choir'.split(' '));
});

test("a deadline's time, another day's block and an early start make no task wait", async () => {
  const files = {
    [TODAY]: `${tasks(`Send it 📅 ${DAY} 18:30`, 'Minor ⏬')}- [/] 19:00 Begun\n`,
    'Daily/2026-05-12.md': tasks('19:00 Missed', '15:00 Also missed'),
  };
  const ranked = await rankAt('15:05', files);
  expect(titles(ranked)).toEqual(['Send it', 'Begun', 'Missed', 'Also missed', 'Minor']);
});

test.each([
  ['00:00', '23:00 - 02:00 Watch'],
  ['04:00', '01:00 - 02:00 Watch'],
])('in a day from %s, "%s" is under way after midnight', async (dayStartsAt, line) => {
  const files = { [TODAY]: tasks('Urgent 🔺', line) };
  const [first] = await rankAt('2026-05-14T01:30:00Z', files, { dayStartsAt });
  expect([first.task.title, mainReason(first)]).toEqual(['Watch', 'under way until 02:00']);
});

test.each([
  ['2027-03-28', '00:50', 'about to start, at 03:00'],
  ['2026-10-25', '01:10', 'later today, at 03:00'],
])('as the clocks change on %s, at %s UTC a block is "%s"', async (day, time, why) => {
  const files = { [`Daily/${day}.md`]: tasks('03:00 Feed') };
  const [first] = await rankAt(`${day}T${time}:00Z`, files, { timeZone: 'Europe/Berlin' });
  expect(mainReason(first)).toBe(why);
});

test("the look ahead finds none of tomorrow's blocks under way, and keeps none waiting", async () => {
  const files = { 'Daily/2026-05-14.md': tasks('21:00 Late 🔺', 'Plain ⏫', '20:00 Choir') };
  expect(titles((await review(openAt('20:05', files))).tomorrow)).toEqual([
    'Late',
    'Plain',
    'Choir',
  ]);
});

test('sub-tasks lead and wait with their block, unless they have an hour of their own', async () => {
  const lines = ['19:00 Choir', '\tWarm up', '\t15:10 Print scores', 'Tidy', '\tDesk', '\tShelf'];
  const app = openAt('15:05', { [TODAY]: tasks(...lines) });
  expect(titles((await select(app, 4)).suggestions)).toEqual([
    'Print scores',
    'Tidy',
    'Desk',
    'Shelf',
  ]);
  const last = (await select(app, 10)).suggestions.at(-1);
  expect(mainReason(last)).toBe('part of a task that is later today, at 19:00');
});

test('Anytime takes a place before a later block does', async () => {
  const app = openAt('10:00', {
    [TODAY]: tasks('19:00 Choir', '20:00 Supper'),
    'A.md': tasks('Oil', 'Mend'),
  });
  const [{ next, fallback }, selection] = [await briefing(app), await select(app, 3)];
  for (const lists of [
    [next, fallback],
    [selection.suggestions, selection.fallback],
  ])
    expect(lists.map(titles)).toEqual([['Choir'], ['Oil', 'Mend']]);
});

test('the order of Today does not change with the hour', async () => {
  const files = { 'A.md': tasks(`15:00 Lab ⏳ ${DAY}`, `Post ⏫ ⏳ ${DAY}`) };
  for (const time of ['10:00', '15:05'])
    expect(titles((await briefing(openAt(time, files))).today)).toEqual(['Post', 'Lab']);
});

test('agents are handed tasks in the same order', async () => {
  const app = openAt('15:05', { [TODAY]: tasks('19:00 Choir 🔺', 'Post', '15:00 Lab') });
  const handed = [];
  for (const claim of ['a', 'b', 'c'])
    handed.push(...(await suggest(app, { claim, limit: 1, ttl: 600 })).suggestions);
  expect(titles(handed)).toEqual(['Lab', 'Post', 'Choir']);
});

test("a claim says so if its task's time has not come", async () => {
  const app = openAt('15:05', { [TODAY]: tasks('19:00 Deploy', '15:00 Lab') });
  const claimAs = (claim) => suggest(app, { claim, limit: 1, ttl: 600 });
  expect((await claimAs('a')).hint).toBeUndefined();
  expect((await claimAs('b')).hint).toContain('planned for 19:00 today');
});

describe('an estimate', () => {
  const on = (start, end, more?) => timedEvent('Sync', `${DAY}T${start}`, `${DAY}T${end}`, more);
  const tooLong = '1 h does not fit before the event at 10:45';

  test.each([
    ['Write (1h)', on('10:45', '11:00'), tooLong],
    ['Write (45 min)', on('10:45', '11:00'), undefined],
    ['Write', on('10:05', '11:00'), undefined],
    ['Write (1h)', on('10:45', '11:00', { transparent: true }), undefined],
    ['Write (1h)', on('08:00', '09:00'), undefined],
    ['14:00 Write (1h)', on('10:45', '11:00'), undefined],
    ['10:10 Write (1h)', on('10:45', '11:00'), tooLong],
    ['09:45 - 10:45 Write (1h)', on('10:45', '11:00'), undefined],
  ])('of "%s" at 10:00 is weighed against %j', async (line, event, why) => {
    const app = openAt('10:00', { [TODAY]: tasks(line) });
    addEvents(app, [event]);
    const [suggestion] = (await briefing(app)).next;
    expect(explainMisfit(suggestion)).toBe(why);
    expect(suggestion.doesNotFitBefore?.title).toBe(why && 'Sync');
  });

  test('in Anytime is weighed too, and one for tomorrow is not', async () => {
    const app = openAt('10:00', { 'A.md': tasks('Oil (1h)', 'Mend (1h) ⏳ 2026-05-14') });
    addEvents(app, [on('10:45', '11:00')]);
    expect((await briefing(app)).fallback.map(explainMisfit)).toEqual([tooLong]);
    expect((await review(app)).tomorrow.map(explainMisfit)).toEqual([undefined]);
  });

  test.each([
    ['09:00', `${DAY}T09:45:00.001Z`],
    ['10:00', `${DAY}T10:45:00.001Z`],
    ['11:00', `${DAY}T14:45:00.000Z`],
    ['14:45', `${DAY}T15:00:00.000Z`],
    ['15:00', `${DAY}T15:30:00.000Z`],
    ['15:30', '2026-05-14T00:00:00.000Z'],
  ])('or a block changes what is suggested at %s by %s', async (time, instant) => {
    const app = openAt(time, { [TODAY]: tasks('15:00 Lab', 'Write (1h)') });
    addEvents(app, [on('10:45', '11:00')]);
    const view = await readAll(withEvents(app));
    expect(new Date(findNextRankingChange(view, selectBriefing(view).next)).toISOString()).toBe(
      instant,
    );
  });
});

test("a reminder with tomorrow's date, in the night that ends today, is a block of today's", async () => {
  const files = { 'A.md': tasks('Stars (@2026-05-14 01:00)'), [TODAY]: tasks('Post') };
  const app = openAt('2026-05-14T01:05:00Z', files, { dayStartsAt: '04:00' });
  const { suggestions, fallback } = await select(app, 3);
  expect([suggestions, fallback].map(titles)).toEqual([['Stars', 'Post'], []]);
  const { days } = await readAgenda(app, { days: 2 });
  expect(days.map((day) => titles(day.tasks))).toEqual([['Stars', 'Post'], []]);
});

test('such a task is in Today and not in Upcoming, unless it is held back', async () => {
  const files = {
    [TODAY]: tasks('Stars (@2026-05-14 01:00)', 'Moon #waiting (@2026-05-14 02:00)'),
    'A.md': tasks('Send 📅 2026-05-14 03:00', 'Dawn (@2026-05-14 05:00)'),
  };
  const { today, upcoming, omitted } = await briefing(
    openAt('23:00', files, { dayStartsAt: '04:00' }),
  );
  expect([today, upcoming].map(titles)).toEqual([['Stars', 'Send'], ['Dawn']]);
  expect(omitted).toMatchObject([{ task: { title: 'Moon #waiting' }, reason: 'waiting' }]);
});

test('an item that is written twice leads by the line that has a time', async () => {
  const files = {
    [TODAY]: tasks('Urgent 🔺', 'Lab 🆔 a'),
    'A.md': tasks(`15:00 Lab 🆔 a ⏳ ${DAY}`),
  };
  expect(titles(await rankAt('15:05', files))).toEqual(['Lab', 'Urgent']);
});
