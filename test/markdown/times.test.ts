import { describe, expect, test } from 'vitest';
import { estimateIn } from '../../src/markdown/fields/estimates';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';
import { findTimeMarks } from '../../src/markdown/fields/time-marks';
import { parseNote } from '../../src/markdown/notes/note';

const DAY = '2026-03-10';
const LATER = '2026-03-12';
const DAILY = { isDaily: true, day: DAY };

const parse = (text, kind = {}, syntax = {}) =>
  parseNote(text, { isDaily: false, ...kind, syntax: { ...DEFAULT_SYNTAX, ...syntax } });
const read = (line, kind?, syntax?) => parse(`- [ ] ${line}`, kind, syntax).entries[0];
const show = ({ title, time, endTime, isTimeDue }) =>
  [title, time && `${isTimeDue ? 'by ' : ''}${time}${endTime ? `-${endTime}` : ''}`]
    .filter(Boolean)
    .join(' | ');

describe('a leading time', () => {
  test.each([
    ['06:45', '06:45'],
    ['6:45', '06:45'],
    ['9am', '09:00'],
    ['9 P.M.', '21:00'],
    ['9.15am', '09:15'],
    ['930am', '09:30'],
    ['12:30am', '00:30'],
    ['12:30pm', '12:30'],
    ['24:00', '24:00'],
    ['9:00 - 10:30', '09:00-10:30'],
    ['9:00-10:30pm', '21:00-22:30'],
    ['11-1pm', '11:00-13:00'],
    ['11-1am', '23:00-01:00'],
    ['2pm-3:30', '14:00-15:30'],
    ['8am to 9pm', '08:00-21:00'],
    ['12:30pm–2pm', '12:30-14:00'],
    ['12:30 - 1:30', '12:30-13:30'],
    ['09.00 - 10.30', '09:00-10:30'],
    ['22:00 - 24:00', '22:00-24:00'],
    ['23:00 - 1:00', '23:00-01:00'],
    ['10:00 - 10:00', '10:00'],
    ...['‐', '‑', '‒', ' — ', '−', '--', '~', '\u00a0-\u00a0'].map((dash) => [
      `10:00${dash}11:00`,
      '10:00-11:00',
    ]),
    ...['**9:00**', '`9:00`', '[9:00]', '(9:00)', '**9:00:**', '9:00:', '9:00 -'].map((written) => [
      written,
      '09:00',
    ]),
    ['**[9:00 - 10:00]**', '09:00-10:00'],
  ])('%s is %s', (written, expected) => {
    expect(show(read(`${written} Lab`, DAILY))).toBe(`Lab | ${expected}`);
  });

  test.each([
    'pay 12.50',
    '12.50 for lunch',
    'v1.20',
    '1.20 - 1.25 changes',
    '25:00 Lab',
    '24:30 Lab',
    '9:60 Lab',
    '13am Lab',
    '10:00 - 25:00 Lab',
    '3 - 4 eggs',
    '5 amps',
    '1:1 with the team',
    '16:9 crop',
    '1:100 model',
    'Call at 14:00',
    '[10:30](https://example.com) of the talk',
    '[[10:30]] Lab',
    '09:00 - 10:00',
    'Explain `(@2026-03-10 14:00)`',
    'Ask (@sam)',
    'Ring (@2026-02-30 14:00)',
    '⏰ Buy an alarm clock',
  ])('is not in "%s"', (line) => expect(show(read(line, DAILY))).toBe(line));

  test.each([
    ['09:00 Lab', '09:00 Lab'],
    [`**09:00 - 10:00 Lab** ⏳ ${DAY}`, '**Lab** | 09:00-10:00'],
    [`(09:00 or so) Lab ⏳ ${DAY}`, '(09:00 or so) Lab'],
    [`09:00 Lab 🛫 ${DAY}`, '09:00 Lab'],
    [`09:00 Lab ⏳ ${DAY}`, 'Lab | 09:00'],
    [`09:00 Lab 📅 ${DAY}`, 'Lab | by 09:00'],
    [`09:00 - 10:00 Lab 📅 ${DAY}`, 'Lab | 09:00-10:00'],
    [`⏫ #work 09:00 3 labs ⏳ ${DAY} ^a`, '#work 3 labs | 09:00'],
  ])('needs a day: %s', (line, expected) => expect(show(read(line))).toBe(expected));

  test("has a day in a journal's dated section alone", () => {
    const text = `- [ ] 08:00 Wake\n## ${DAY}\n- [ ] 09:00 Lab\n`;
    const { entries } = parse(text, { path: 'J.md' }, { journal: 'J.md' });
    expect(entries.map(show)).toEqual(['08:00 Wake', 'Lab | 09:00']);
  });

  test('may follow the global filter', () => {
    const entry = read('TASK 09:00 Lab', DAILY, { globalFilter: 'TASK' });
    expect(entry).toMatchObject({ title: 'TASK Lab', name: 'Lab', time: '09:00' });
  });

  test("stays in a capture's title", () => {
    expect(parse('## Captures\n- 14:32 Idea', DAILY).entries.map(show)).toEqual(['14:32 Idea']);
  });
});

test.each([
  [`📅 ${DAY} 18:30`, 'by 18:30'],
  [`📅 ${DAY}T18:30`, 'by 18:30'],
  [`📅 [[${DAY}]] 6:30pm`, 'by 18:30'],
  [`📅 ${DAY} 18:30-19:00`, '18:30-19:00'],
  [`⏳ ${DAY} 09:00 📅 ${LATER} 18:30`, '09:00'],
  [`⏳ ${DAY} 📅 ${LATER} 18:30`, 'by 18:30'],
  [`[due:: ${DAY} 18:30]`, 'by 18:30'],
  [`(scheduled:: ${DAY}T18:30:00)`, '18:30'],
  [`[scheduled:: ${DAY}] 18:30`, '18:30'],
  [`@{${DAY}} @@{18:30}`, 'by 18:30'],
  [`@@{6:30 pm} @[[${DAY}]]`, 'by 18:30'],
])('the time in "%s" is read, and hides no field', (fields, time) => {
  const entry = read(`Send it ⏫ ${fields} 🆔 a1`);
  expect(show(entry)).toBe(`Send it | ${time}`);
  expect(entry).toMatchObject({ priority: 'high', sharedId: 'a1', flaw: undefined });
  expect(entry.scheduled ?? entry.due).toBe(DAY);
});

test("a card's time may be on its last line", () => {
  const board = `---\nkanban-plugin: board\n---\n## Doing\n- [ ] Send it\n  by post @{${DAY}} @@{18:30}`;
  expect(parse(board).entries.map(show)).toEqual(['Send it | by 18:30']);
});

test("the time of creation is not the task's own", () => {
  expect(show(read(`Send it ➕ ${DAY} 18:30`, DAILY))).toBe('Send it');
});

test.each([
  [`SCHEDULED: <${DAY} Tue 7:00 .+1d>`, 'Run | 07:00'],
  [`SCHEDULED: <${DAY} Tue 7:00-8:15>`, 'Run | 07:00-08:15'],
  [`DEADLINE: <${DAY} Tue 17:00>`, 'Run | by 17:00'],
  [`SCHEDULED: <${DAY} Tue .+12h>\n  CLOCK: [${DAY} Tue 14:07:45]`, 'Run'],
])("Logseq's %s", (stamp, expected) => {
  const { entries } = parse(`- TODO [#A] Run\n  ${stamp}`, {}, { isLogseq: true });
  expect(entries.map(show)).toEqual([expected]);
});

describe('a reminder', () => {
  test.each([
    [`(@${DAY} 20:40)`, ' | 20:40'],
    [`(@${DAY})`, ''],
    [`(@[[${DAY}]] 20:40)`, ' | 20:40'],
    [`(@${DAY} 20:40 🔁every tuesday)`, ' | 20:40'],
    [`⏰ ${DAY} 20:40`, ' | 20:40'],
    [`⏰\ufe0f${DAY}`, ''],
    [`[reminder:: ${DAY} 20:40]`, ' | 20:40'],
  ])('%s schedules a task that has no other date', (reminder, time) => {
    for (const kind of [{}, { isDaily: true, day: LATER }]) {
      const entry = read(`Ring ${reminder} the vet`, kind);
      expect([show(entry), entry.scheduled]).toEqual([`Ring the vet${time}`, DAY]);
    }
  });

  test.each([
    ['on the due day', `⏰ ${DAY} 09:00 📅 ${DAY}`, {}, 'Ring | by 09:00'],
    ["on the note's day", `⏰ ${DAY} 09:00 📅 ${LATER}`, DAILY, 'Ring | 09:00'],
    ['before the due day', `⏰ ${DAY} 09:00 📅 ${LATER}`, {}, 'Ring'],
    ['before the scheduled day', `⏰ ${DAY} 09:00 ⏳ ${LATER}`, DAILY, 'Ring'],
    ['on a due day after its own', `⏰ ${LATER} 09:00 📅 ${LATER}`, DAILY, 'Ring | by 09:00'],
  ])("%s makes a block only on the task's day", (_, fields, kind, expected) => {
    expect(show(read(`Ring ${fields}`, kind))).toBe(expected);
  });
});

test('each mark says where it and its times stand', () => {
  const text = `**9am** Ring (@${DAY} 08:45) 📅 ${LATER} 18:30 @@{10:00}`;
  const slice = ({ start, end }) => text.slice(start, end);
  expect(findTimeMarks(text).map((mark) => [slice(mark), slice(mark.times)])).toEqual([
    ['**9am** ', '9am'],
    [` (@${DAY} 08:45)`, '08:45'],
    [' 18:30', '18:30'],
    [' @@{10:00}', '10:00'],
  ]);
});

test.each([
  ['Sand (30 min)', 30],
  ['Sand (2h)', 120],
  ['Sand (1h30)', 90],
  ['Sand (1.5h)', 90],
  ['Sand (1,5 hours)', 90],
  ['Sand (~1h 15m) #boat', 75],
  ['Sand [estimate:: 10m] (2h)', 10],
  ['Sand (2)', undefined],
  ['Sand (2 hulls)', undefined],
  ['Sand (3 months)', undefined],
  ['Watch (2h) of film', undefined],
])('the estimate of "%s" is %s', (title, minutes) => expect(estimateIn(title)).toBe(minutes));
