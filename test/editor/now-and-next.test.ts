import { describe, expect, test } from 'vitest';
import { clockAt } from '../../src/core/clock';
import { findNextEdge, listSlots, selectNowAndNext } from '../../src/day/now-and-next';
import { takeSnapshot } from '../../src/editor/engine/snapshot';
import { nextEventRow } from '../../src/editor/sidebar/next-event';
import { describeNowAndNext } from '../../src/editor/window/times';
import { draw, outline, rowsOfGroup } from '../support/rows';
import { DAY, note, TODAY } from '../support/vault';

const at = (time, day = DAY) => `${day}T${time}:00.000Z`;
const task = (title, time, more) => ({
  id: title,
  title,
  status: 'open',
  noteDay: DAY,
  time,
  ...more,
});
const event = (title, start, end, more) => ({ title, start: at(start), end: at(end), ...more });

function glance(time, tasks, events = []) {
  const clock = clockAt(Date.parse(at(time)), { timeZone: 'UTC' });
  const slots = listSlots(tasks, events, clock);
  const selected = selectNowAndNext(slots, clock);
  return {
    ...describeNowAndNext(selected, clock),
    row: nextEventRow(selected.event, clock)[0],
    edge: new Date(findNextEdge(slots, clock)).toISOString(),
  };
}

describe('the status bar and the event row', () => {
  const tasks = [
    task('Slides', '10:00', { endTime: '12:00' }),
    task('Parcel', '14:00'),
    task('Form', '17:00', { due: DAY, isTimeDue: true }),
    task('Finished', '08:30', { status: 'done' }),
    task("Yesterday's", '08:30', { noteDay: '2026-05-12' }),
  ];
  const events = [{ title: 'Holiday', allDay: true, start: DAY }, event('Call', '11:00', '11:30')];

  test.each([
    ['08:00', 'Next at 10:00: Slides', 'Event at 11:00:', at('10:00')],
    ['10:00', 'Now: Slides', 'Event at 11:00:', at('11:00')],
    ['11:10', 'Now: Call', 'Event now:', at('11:30')],
    ['11:30', 'Now: Slides', undefined, at('12:00')],
    ['14:29', 'Now: Parcel', undefined, at('14:30')],
    ['14:30', 'Due at 17:00: Form', undefined, at('17:00')],
    ['17:00', undefined, undefined, at('00:00', '2026-05-14')],
  ])('at %s the bar says %s', (time, ...expected) => {
    const { text, row, edge } = glance(time, tasks, events);
    expect([text, row?.time, edge]).toEqual(expected);
  });

  test('the tooltip has both now and next', () => {
    expect(glance('10:30', tasks, events).lines).toEqual([
      'Now: Slides, until 12:00',
      'Next at 11:00: Call',
    ]);
  });

  test("a task file's block lasts as long as its estimate, as it does in Next up", () => {
    const file = task('Report', '09:00', { kind: 'file', minutes: 120 });
    expect(glance('10:30', [file])).toMatchObject({ text: 'Now: Report', edge: at('11:00') });
  });

  test("last night's block is on until it ends", () => {
    const shift = task('Shift', '22:00', { endTime: '02:00', noteDay: '2026-05-12' });
    expect(glance('01:00', [shift]).text).toBe('Now: Shift');
  });

  test.each([{ transparent: true }, { end: at('18:00', '2026-05-15') }])(
    'an event with %o does not hide the next one',
    (more) => {
      const { text, row } = glance('10:00', [], [event('Away', '08:00', '18:00', more), events[1]]);
      expect([text, row.label]).toEqual(['Next at 11:00: Call', 'Call']);
    },
  );

  test("a stranger's title is short, on one line, and shows no icon", () => {
    const title = `$(bug)\n**Pay** \u202e${'now '.repeat(500)}`;
    const { text, lines, row } = glance('11:00', [], [event(title, '11:00', '12:00')]);
    expect(text).toBe('Now: $\u200b(bug) **Pay** now now…');
    expect(lines[0]).not.toMatch(/\$\(|\n|\u202e/);
    expect(row.label).toMatch(/^\$\(bug\) \*\*Pay\*\* .{1,290}$/);
  });

  test('a click opens the Plan page, or the note that has the event', () => {
    const rowOf = (more) => glance('10:00', [], [event('Call', '11:00', '11:30', more)]).row;
    expect(rowOf()).toMatchObject({ command: 'planToday', description: 'until 11:30' });
    expect(rowOf({ path: TODAY, line: 3 }).opens).toEqual({ path: TODAY, line: 3 });
  });
});

describe('the sidebar', () => {
  const config = { '.freshlist/config.json': { timeZone: 'UTC' } };

  test('a time leads the title only on the day that its row is listed under', async () => {
    const { rows } = await draw({
      ...config,
      [TODAY]: note('- [ ] 14:00 - 15:00 Lab', '- 12:30 - 13:00 Lunch'),
      'Daily/2026-05-12.md': '- [ ] 09:00 Call\n',
      'Home.md': note(`- [ ] 17:00 Form 📅 ${DAY}`, '- [ ] 07:30 - 08:00 Run ⏳ 2026-05-14'),
    });
    expect(outline(rows)[0]).toBe('Event at 12:30: Lunch (until 13:00)');
    expect(outline(rowsOfGroup(rows, 'today')).map((line) => line.trim())).toEqual(
      expect.arrayContaining([
        '14:00 Lab (until 15:00)',
        'by 17:00 Form (due today · Home)',
        'Call (carried over · 09:00 yesterday)',
      ]),
    );
    expect(outline(rowsOfGroup(rows, 'upcoming'))).toContain('    07:30 Run (until 08:00 · Home)');
  });

  test.each([
    ['10:00', '13:45'],
    ['13:50', '14:00'],
    ['14:00', '15:00'],
  ])('a snapshot of %s is outdated at %s', async (time, staleAt) => {
    const files = { ...config, [TODAY]: '- [ ] 14:00 - 15:00 Lab\n' };
    const { app, live } = await draw(files, { now: at(time) });
    expect(takeSnapshot(app, live, new Map()).staleAt).toBe(Date.parse(at(staleAt)));
  });
});
