import fc from 'fast-check';
import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { formatMinutes } from '../../src/core/hours';
import { allTasks } from '../../src/day/briefing';
import { DAY, makeVault, TODAY } from '../support/vault';

const { constantFrom: oneOf } = fc;
const day = oneOf('2026-05-11', DAY, '2026-05-15');
const dated = (...forms: string[]) =>
  fc.tuple(oneOf('', ...forms), day).map(([form, date]) => form.replace('D', date));

const line = fc
  .tuple(
    oneOf('- [ ] ', '* [/] ', '1. [ ] '),
    oneOf('', '', '07:15 ', '9am ', '**6:00–7:00** ', '09.00 - 10.30 ', '1:05 P.M.: ', '08:00\u00a0'),
    oneOf('Lab', 'AM radio', 'Pay 12.50 #home', '[[Lab]] (2h)', 'to 5pm we go', '`10:00` test', '実験'),
    dated(' (@D 11:10)', ' (@[[D]])', ' ⏰ D 11:10'),
    oneOf('', ' ⏫', ' 🔁 every week'),
    dated(' ⏳ D', ' ⏳ D 11:10', '  [scheduled:: DT11:10]'),
    dated(' 📅 D', ' 📅 D 18:31', ' @{D} @@{18:31}'),
    oneOf('', ' ^id', ' '),
  )
  .map((parts) => parts.join(''));
const time = fc.integer({ min: 0, max: 287 }).map((steps) => formatMinutes(steps * 5));
const hours = fc.tuple(time, fc.option(time, { nil: undefined, freq: 2 })).filter(([a, b]) => a !== b);
const request = fc.record({
  line,
  path: oneOf(TODAY, 'Daily/2026-05-12.md', 'N.md'),
  lineBreak: oneOf('\n', '\r\n'),
  hours,
  scheduled: fc.option(day, { nil: undefined, freq: 2 }),
});

const describeRest = ({ title, status, due, start, priority, recurrence, tags, minutes }) =>
  ({ title, status, due, start, priority, recurrence, tags, minutes });

test('a time that is written is read back, changes nothing else, and is undone to the byte', async () => {
  const check = fc.asyncProperty(request, async ({ line, path, lineBreak, hours, scheduled }) => {
    const [above, below] = [`\ufeff# Plan${lineBreak}`, `${lineBreak}${lineBreak}10:00 prose`];
    const vault = makeVault({ 'Daily/2026-05-01.md': '', [path]: above + line + below });
    const read = async () => (await allTasks(vault.app)).tasks[0];
    const before = await read();
    const values = { at: hours.filter(Boolean).join('-'), scheduled };
    const { receipt, changed } = await perform(vault.app, { action: 'edit', ids: before.id, values });

    const after = await read();
    const written = vault.read(path);
    expect([after.time, after.endTime]).toEqual(hours);
    expect([written.startsWith(above), written.endsWith(below)]).toEqual([true, true]);
    const hadDay = before.scheduled ?? before.noteDay ?? before.due;
    expect(after.scheduled).toBe(scheduled ?? (hadDay ? before.scheduled : DAY));
    if (hadDay) expect(describeRest(after)).toEqual(describeRest(before));
    // A repeat's day is a part of its id.
    if (hadDay && !(scheduled && before.recurrence)) expect(after.id).toBe(before.id);
    if (scheduled ?? hours[1]) expect(after.isTimeDue).toBeUndefined();
    if (!after.isTimeDue && line.includes('18:31')) expect(written).toContain('18:31');
    if (!after.isTimeDue && before.isTimeDue) expect(written).toContain(before.time);

    if (changed) await undo(vault.app, receipt);
    expect(vault.read(path)).toBe(above + line + below);
    if (before.time === undefined || before.isTimeDue) return;
    await perform(vault.app, { action: 'postpone', ids: before.id, values: { when: '2026-05-14' } });
    expect(await read()).toMatchObject({ title: before.title, time: before.time, endTime: before.endTime });
  });
  await fc.assert(check, { seed: 25, numRuns: Number(process.env.RUNS ?? 120) });
});
