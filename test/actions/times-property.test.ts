import fc from 'fast-check';
import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import type { LineEdit } from '../../src/core/edit';
import { countLength, formatTimeOfDay } from '../../src/core/hours';
import { allTasks } from '../../src/day/briefing';
import { editEntries } from '../../src/markdown/edit/edits';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';
import { parseNote } from '../../src/markdown/notes/note';
import { applySplices } from '../../src/markdown/text/splice';
import { DAY, makeVault, TODAY } from '../support/vault';

const { constantFrom: oneOf } = fc;
const day = oneOf('2026-05-11', DAY, '2026-05-15');
const dated = (...forms: string[]) =>
  fc.tuple(oneOf('', ...forms), day).map(([form, date]) => form.replace('D', date));

const checkboxLine = fc
  .tuple(
    oneOf('- [ ] ', '* [/] ', '1. [ ] '),
    oneOf(
      '',
      '',
      '07:15 ',
      '9am ',
      '**6:00–7:00** ',
      '09.00 - 10.30 ',
      '1:05 P.M.: ',
      '08:00\u00a0',
    ),
    oneOf(
      'Lab',
      'AM radio',
      'Pay 12.50 #home',
      '[[Lab]] (2h)',
      'to 5pm we go',
      'Call at 10:00',
      '実験',
    ),
    dated(' (@D 11:11)', ' (@[[D]])', ' ⏰ D 11:11'),
    oneOf('', ' ⏫', ' 🔁 every week'),
    dated(' ⏳ D', ' ⏳ D 11:11', '  [scheduled:: DT11:11]'),
    dated(' 📅 D', ' 📅 D 18:31', ' @{D} @@{18:31}'),
    oneOf('', ' ^id', ' '),
  )
  .map((parts) => parts.join(''));
const logseqBlock = fc
  .tuple(
    oneOf('- TODO ', '- TODO [#A] '),
    oneOf('', '07:15 ', '9-10am '),
    oneOf('Lab', 'AM radio'),
    dated('\n  SCHEDULED: <D Mon>', '\n  SCHEDULED: <D Mon 7:00 .+1d>'),
    dated('\n  DEADLINE: <D Mon>', '\n  DEADLINE: <D Mon 18:31>'),
  )
  .map((parts) => parts.join(''));
const time = fc.integer({ min: 0, max: 287 }).map((steps) => formatTimeOfDay(steps * 5));
const hours = fc
  .tuple(time, fc.option(time, { nil: undefined, freq: 2 }))
  .filter(([a, b]) => a !== b);
const request = (line: fc.Arbitrary<string>) =>
  fc.record({
    line,
    path: oneOf(TODAY, 'Daily/2026-05-12.md', 'N.md'),
    lineBreak: oneOf('\n', '\r\n'),
    hours,
    scheduled: fc.option(day, { nil: undefined, freq: 2 }),
  });

const describeRest = ({ title, status, due, start, priority, recurrence }) => ({
  title,
  status,
  due,
  start,
  priority,
  recurrence,
});

const NOTE_DAYS = { [TODAY]: DAY, 'Daily/2026-05-12.md': '2026-05-12' };
const surround = (line: string, lineBreak: string) =>
  ['\ufeff# Plan', ...line.split(/\r?\n/), '', '10:00 prose', ''].join(lineBreak);

/** Edits a note in memory, and gives its text and its task afterwards. */
function edit(text: string, noteDay: string | undefined, edits: LineEdit[]) {
  const syntax = { ...DEFAULT_SYNTAX, isLogseq: text.includes('- TODO') };
  const read = () => parseNote(text, { syntax, isDaily: Boolean(noteDay), day: noteDay }).entries;
  for (const each of edits)
    text = applySplices(text, editEntries(text, read(), each, { syntax, today: DAY, noteDay }));
  return { text, task: read()[0] };
}

test('a time that is written is read back, and changes nothing else', () => {
  const check = fc.property(
    request(fc.oneof(checkboxLine, checkboxLine, logseqBlock)),
    ({ line, path, lineBreak, hours, scheduled }) => {
      const [[time, endTime], noteDay] = [hours, NOTE_DAYS[path]];
      const before = edit(surround(line, lineBreak), noteDay, []);
      const { text, task } = edit(before.text, noteDay, [
        ...(scheduled ? [{ kind: 'date', name: 'scheduled', day: scheduled } as const] : []),
        { kind: 'time', hours: { time, endTime } },
      ]);
      expect([task.time, task.endTime]).toEqual(hours);
      expect(text).toBe(surround(text.split(lineBreak).slice(1, -3).join(lineBreak), lineBreak));
      const hadDay = before.task.scheduled ?? noteDay ?? before.task.due;
      // Logseq writes a time in a scheduled date, so its task may gain one for the day that it had.
      expect(task.scheduled ?? hadDay).toBe(scheduled ?? hadDay ?? DAY);
      if (hadDay) expect(describeRest(task)).toEqual(describeRest(before.task));
      if (scheduled ?? endTime) expect(task.isTimeDue).toBeUndefined();
      if (!task.isTimeDue && line.includes('18:31')) expect(text).toContain('18:31');
      if (task.isTimeDue) return;

      const postponed = edit(text, noteDay, [{ kind: 'postpone', day: '2026-05-14' }]).task;
      expect([postponed.title, postponed.time, postponed.endTime]).toEqual([task.title, ...hours]);
      const retitled = edit(text, noteDay, [{ kind: 'title', title: 'PM gym' }]).task;
      expect([retitled.title, retitled.time, retitled.endTime]).toEqual(['PM gym', ...hours]);
      const cleared = edit(text, noteDay, [{ kind: 'time', hours: undefined }]).task;
      expect(describeRest(cleared)).toEqual(describeRest(task));
      expect([undefined, '18:31', ...(task.due ? ['11:11'] : [])]).toContain(cleared.time);
    },
  );
  fc.assert(check, { seed: 25, numRuns: 1000 });
});

test("a new time keeps the id and a deadline's time, and is undone to the byte", async () => {
  const check = fc.asyncProperty(
    request(checkboxLine),
    async ({ line, path, lineBreak, hours }) => {
      // The action refuses a range that passes midnight and lasts over 18 hours.
      fc.pre(!hours[1] || countLength({ time: hours[0], endTime: hours[1] }) <= 18 * 60);
      const text = surround(line, lineBreak);
      const vault = makeVault({ [path]: text });
      const [before] = (await allTasks(vault.app)).tasks;
      const values = { at: hours.filter(Boolean).join('-') };
      const { task, receipt } = await perform(vault.app, {
        action: 'edit',
        ids: before.id,
        values,
      });
      expect([task.time, task.endTime]).toEqual(hours);
      if (before.scheduled ?? before.noteDay ?? before.due) expect(task.id).toBe(before.id);
      if (before.isTimeDue && !task.isTimeDue) expect(vault.read(path)).toContain(before.time);
      await undo(vault.app, receipt);
      expect(vault.read(path)).toBe(text);
    },
  );
  await fc.assert(check, { seed: 25, numRuns: 20, endOnFailure: true });
});
