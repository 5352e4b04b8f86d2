import { describe, expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { addDays } from '../../src/core/day';
import { withEvents } from '../../src/day/context';
import { readAll } from '../../src/day/read';
import { selectPlan } from '../../src/editor/engine/plan';
import { explainMiss, loadPlan } from '../../src/editor/pages/plan/load';
import { judgeMove } from '../../src/editor/pages/plan/moves';
import { endAt, startAt, stepByKey } from '../../src/editor/pages/plan/steps';
import { loadInWords, spotInWords } from '../../src/editor/pages/plan/words';
import { addEvents } from '../support/events';
import { DAY, makeVault, note, plugin, TODAY } from '../support/vault';

const day = (offset) => addDays(DAY, offset);
const column = (offset) => ({ kind: 'day', day: day(offset) });
const ANYTIME = { kind: 'anytime' };
const listTitles = ({ cards }) => cards.map(({ title }) => title);

/** Works the page's rules on a real vault, as the page and its commands do. */
function openPlan(files, { now, ...config } = {}) {
  const settings = { timeZone: 'UTC', dailyFolder: 'Daily', ...config };
  const vault = makeVault({ '.freshlist/config.json': settings, ...files }, { now });
  let lastChanged;
  const plan = async (shown, view) => ({
    ...selectPlan(await readAll(withEvents(vault.app)), {
      day: shown,
      isWeek: view === 'week',
      lastChanged,
    }),
    pending: [],
  });
  const host = { engine: { plan } };
  const load = (query) => loadPlan(host, query);

  /** Returns why the task was not moved, or why it is not there, or nothing if all went well. */
  async function move(title, query, findSpot) {
    const model = await load(query);
    const card = [...model.days, model.overdue, model.anytime]
      .flatMap((pile) => pile?.cards ?? [])
      .find((each) => each.title === title);
    const to = findSpot.kind ? findSpot : findSpot(card, model.days[0]);
    const verdict = judgeMove(card, to, model);
    if (typeof verdict === 'string') return verdict;
    const { task, action, values } = verdict;
    const request = { action, values, ids: task.id, revisions: task.revision };
    lastChanged = (await perform(vault.app, request)).task;
    return explainMiss(host, lastChanged, to);
  }
  return { ...vault, load, move };
}

const startingAt = (instant) => (card, shown) => startAt(card, Date.parse(instant), shown);
const endingAt = (instant) => (card, shown) => endAt(card, Date.parse(instant), shown);

describe('the day', () => {
  test.each([
    ['Write (45 min)', '14:00 - 14:45 Write (45 min)'],
    ['Write', '14:00 - 14:30 Write'],
    ['09:00 - 09:20 Write', '14:00 - 14:20 Write'],
    ['09:00 Write', '14:00 Write'],
  ])('%s, dropped at 14:04, becomes %s', async (before, after) => {
    const plan = openPlan({ [TODAY]: note(`- [ ] ${before}`) });
    expect(await plan.move('Write', {}, startingAt(`${DAY}T14:04Z`))).toBeUndefined();
    expect(plan.read()).toBe(note(`- [ ] ${after}`));
  });

  test.each([
    ['Home.md', `Write 📅 ${day(-2)}`],
    ['Home.md', `Write 📅 ${DAY}`],
    ['Home.md', `17:00 Write 📅 ${DAY}`],
    ['Home.md', `08:00 - 09:00 Write ⏳ ${day(-1)}`],
    [`Daily/${day(-1)}.md`, '08:00 Write'],
  ])('a task in %s, %s, gets its block today and loses it again', async (path, line) => {
    const plan = openPlan({ [path]: note(`- [ ] ${line}`) });
    expect(await plan.move('Write', {}, startingAt(`${DAY}T14:00Z`))).toBeUndefined();
    expect(await plan.move('Write', {}, endingAt(`${DAY}T16:00Z`))).toBeUndefined();
    expect((await plan.load()).days[0].cards).toMatchObject([{ hours: '14:00–16:00' }]);
    expect(await plan.move('Write', {}, { kind: 'untimed', day: DAY })).toBeUndefined();
  });

  test('a card says what its title does not', async () => {
    const { days } = await openPlan({
      [TODAY]: note('- [ ] Talk', '    - [ ] Slides'),
      [`Daily/${day(-1)}.md`]: note('- [ ] 09:00 Call'),
      'Home.md': note(`- [ ] Bins 📅 ${DAY}`, `- [ ] 17:00 Form 📅 ${DAY}`),
    }).load();
    const facts = days[0].cards.map(({ title, deadline, notes }) => [title, deadline ?? notes]);
    expect(Object.fromEntries(facts)).toEqual({
      Talk: '',
      Slides: 'of Talk',
      Call: 'carried over · 09:00 yesterday',
      Bins: 'due today',
      Form: 'due 17:00',
    });
  });

  test('a calendar with a problem puts the free time in doubt, and no list of tasks', async () => {
    const plan = openPlan({ [TODAY]: '' });
    addEvents(plan.app, [], { problems: [{ code: 'unreadable', message: 'It is cut short.' }] });
    const { isWhole, days } = await plan.load();
    expect([isWhole, loadInWords(days[0].load)]).toEqual([true, '0 min planned, perhaps 7 h free']);
  });

  test('a TaskNotes task is stretched by its estimate', async () => {
    const fields = ['title: Write', 'status: open', 'tags: [task]', `scheduled: ${DAY}T14:00`];
    const files = { 'TaskNotes/Tasks/Write.md': note('---', ...fields, '---') };
    const plan = openPlan({ ...files, ...plugin('tasknotes', {}) });
    expect(await plan.move('Write', {}, endingAt(`${DAY}T16:00Z`))).toBeUndefined();
    expect(await plan.move('Write', {}, startingAt(`${DAY}T15:00Z`))).toBeUndefined();
    expect((await plan.load()).days[0].cards).toMatchObject([{ hours: '15:00–17:00' }]);
  });

  test('the night that ends a day is on its timeline', async () => {
    const plan = openPlan({ [TODAY]: note('- [ ] Write') }, { dayStartsAt: '04:00' });
    expect(await plan.move('Write', {}, startingAt(`${day(1)}T01:00Z`))).toBeUndefined();
    expect(plan.read()).toBe(note('- [ ] 01:00 - 01:30 Write'));
  });

  test('a block keeps its length across the hour that the clocks skip', async () => {
    const files = { 'Daily/2026-03-29.md': note('- [ ] Write (1h)') };
    const plan = openPlan(files, { timeZone: 'Europe/Berlin', now: '2026-03-29T00:00:00Z' });
    expect(await plan.move('Write', {}, startingAt('2026-03-29T00:30Z'))).toBeUndefined();
    expect(plan.read('Daily/2026-03-29.md')).toContain('01:30 - 03:30 Write');
  });

  test('the second of two equal hours is refused, since a note cannot name it', async () => {
    const files = { 'Daily/2026-10-25.md': note('- [ ] Write') };
    const plan = openPlan(files, { timeZone: 'Europe/Berlin', now: '2026-10-24T23:00:00Z' });
    expect(await plan.move('Write', {}, startingAt('2026-10-25T01:00Z'))).toMatch(/clocks go back/);
    expect(await plan.move('Write', {}, startingAt('2026-10-25T00:00Z'))).toBeUndefined();
  });

  test('keys take a task to the first gap, and then move and stretch it by quarters', async () => {
    const plan = openPlan({ [TODAY]: note('- [ ] Write (20 min)', '- 10:00 - 10:50 Call') });
    const model = await plan.load();
    const [card] = model.days[0].cards;
    let at = card.spot;
    const press = (key, shiftKey = false) =>
      spotInWords((at = stepByKey(card, at, { key, shiftKey }, model)), model.timekeeping);
    expect(press('ArrowRight')).toBe('11:00–11:20');
    expect(press('PageDown')).toBe('12:00–12:20');
    expect(press('ArrowDown', true)).toBe('12:00–12:30');
    expect(press('ArrowUp')).toBe('11:45–12:15');
    expect(press('ArrowLeft')).toBe('No time');
  });
});

describe('the week', () => {
  const WEEK = { view: 'week' };

  test('what is overdue stands beside today, and is not in its load', async () => {
    const { overdue, anytime, days } = await openPlan({
      'Home.md': note(
        `- [ ] Late (1h) 📅 ${day(-1)}`,
        `- [ ] Taken up (30 min) ⏳ ${DAY} 📅 ${day(-1)}`,
        `- [ ] Far ahead ⏳ ${day(40)}`,
        '- [ ] Whenever',
      ),
    }).load(WEEK);
    expect([overdue, days[0], anytime].map(listTitles)).toEqual([
      ['Late'],
      ['Taken up'],
      ['Whenever'],
    ]);
    expect([days[0].load, anytime.more]).toEqual([
      { work: 480, free: 420, planned: 30, lacksEvents: false },
      0,
    ]);
  });

  test.each([
    ['Home.md', 'Write'],
    ['Home.md', `Write 📅 ${day(-1)}`],
    ['Home.md', `Write 📅 ${day(1)}`],
    ['Home.md', `Write 🛫 ${day(4)} 📅 ${day(5)}`],
    ['Home.md', `Write 🔁 every week 📅 ${day(2)}`],
    [TODAY, '09:00 - 10:00 Write'],
    [`Daily/${day(2)}.md`, 'Write'],
  ])('a task in %s, %s, ends up on each day that it is dropped on', async (path, line) => {
    const plan = openPlan({ [path]: note(`- [ ] ${line}`) });
    for (const offset of [3, 0, 6, 20]) {
      expect(await plan.move('Write', WEEK, column(offset))).toBeUndefined();
      const { days } = await plan.load({ ...WEEK, day: day(offset) });
      expect(days.filter(({ cards }) => cards.length > 0)[0].day).toBe(day(offset));
    }
  });

  test('a task that is dropped on a long Anytime is among those shown, with no day and no time', async () => {
    const others = Array.from({ length: 60 }, (_, index) => `- [ ] Other ${index} ⏫`);
    const plan = openPlan({ 'Home.md': note(...others, `- [ ] 09:00 Write ⏳ ${day(1)}`) });
    expect(await plan.move('Write', WEEK, ANYTIME)).toBeUndefined();
    const { anytime } = await plan.load(WEEK);
    expect([anytime.cards[0].title, anytime.cards.length, anytime.more]).toEqual(['Write', 50, 11]);
    expect(plan.read('Home.md')).toBe(note(...others, '- [ ] Write'));
  });

  test.each([
    ['Home.md', `Write 📅 ${day(2)}`, ANYTIME, /^It is due Friday/],
    ['Home.md', `Write ⛔ a ⏳ ${day(1)}\n- [ ] Read 🆔 a`, column(0), /left out as blocked/],
    [TODAY, 'Write', ANYTIME, /^It is in today's note/],
    [TODAY, 'Write', { kind: 'overdue' }, /^Overdue holds only/],
    [TODAY, 'Write', column(-1), /^Tuesday 12 May has passed/],
    [`Daily/${day(-1)}.md`, `Write ⏳ ${day(1)}`, ANYTIME, /not under Anytime.*yesterday's note/],
  ])('a task in %s, %s, that cannot go to %o says why', async (path, line, to, why) => {
    const plan = openPlan({ [path]: note(`- [ ] ${line}`) });
    expect(await plan.move('Write', WEEK, to)).toMatch(why);
  });

  test('a habit stays on its day', async () => {
    const plan = openPlan({ [TODAY]: '- [ ] Write\n', 'Templates/Daily Note.md': '- [ ] Write\n' });
    expect(await plan.move('Write', WEEK, column(1))).toMatch(/^It is a habit/);
  });

  test('keys lead along the columns, past Overdue, and stop at the ends', async () => {
    const model = await openPlan({ [TODAY]: note('- [ ] Write') }).load(WEEK);
    const [card] = model.days[0].cards;
    const step = (at, key) => stepByKey(card, at, { key, shiftKey: false }, model);
    expect(step(column(0), 'ArrowLeft')).toEqual(ANYTIME);
    expect(step(ANYTIME, 'ArrowUp')).toEqual(ANYTIME);
    expect(step(column(0), 'ArrowDown')).toEqual(column(1));
    expect(step(column(6), 'ArrowRight')).toEqual(column(6));
  });
});
