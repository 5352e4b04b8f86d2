import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { addTask, capture, postpone, setPriority, setStatus } from '../support/actions';
import { undo } from '../../src/changes/undo';
import { Refusal } from '../../src/core/refusal';
import { TODAY, makeVault } from '../support/vault';

const START = [
  '# Day',
  '## Tasks',
  '- [/] Invoice',
  '## Captures',
  '- Call',
  '## Acme',
  '- [ ] Invoice 📅 2026-05-14',
  '- [!] Call ⏫',
  '## Bolt',
  '- [ ] Plan 🛫 2026-06-01',
];
const EDITS = {
  done: (app, id, seen) => setStatus(app, id, 'done', seen),
  cancel: (app, id, seen) => setStatus(app, id, 'cancelled', seen),
  reopen: (app, id, seen) => setStatus(app, id, 'open', seen),
  postpone: (app, id, seen) => postpone(app, id, 'friday', seen),
  priority: (app, id, seen) => setPriority(app, id, 'low', seen),
};
const ADDITIONS = { add: [addTask, 'Tasks'], capture: [capture, 'Captures'] };

const steps = fc.array(
  fc.record({
    kind: fc.constantFrom(
      ...Object.keys({ ...EDITS, ...ADDITIONS }),
      'insert',
      'insert',
      'remove',
      'prose',
      'list',
    ),
    heading: fc.constantFrom('Tasks', 'Captures', 'Acme', 'Bolt'),
    title: fc.constantFrom('Invoice', 'Call', 'Plan'),
    pick: fc.nat(20),
    sendsRevision: fc.boolean(),
  }),
  { minLength: 6, maxLength: 16 },
);

/** Each line's heading and title. No two tasks of a run ever share both, so this names a task. */
function keysOf(lines) {
  let heading;
  return lines.map((line) => {
    if (line.startsWith('## ')) heading = line.slice(3);
    return line.startsWith('- ') ? `${heading}/${/Invoice|Call|Plan/.exec(line)}` : line;
  });
}
const without = (lines, key) => {
  const keys = keysOf(lines);
  return lines.filter((_, index) => keys[index] !== key);
};

test.each([
  ['LF', '\n', '\n'],
  ['CRLF', '\r\n', '\r\n'],
  ['LF and no final newline', '\n', ''],
  ['CRLF and no final newline', '\r\n', ''],
])(
  'among outside edits, no write hits another task and undo restores the bytes: %s',
  async (_, lineBreak, ending) => {
    const textOf = (lines) => lines.join(lineBreak) + ending;
    let changes = 0;

    async function play(run) {
      const { app, read, write } = makeVault({
        [TODAY]: textOf(START),
        '.freshlist/config.json': { tasksSection: 'Tasks' },
      });
      const current = () =>
        read()
          .slice(0, ending ? -ending.length : undefined)
          .split(lineBreak);
      const list = async () =>
        (await allTasks(app)).tasks.map((task) => ({
          ...task,
          key: keysOf(current())[task.line - 1],
        }));
      const used = new Set(keysOf(START));
      const touched = new Set();
      let listed = await list();
      let onlyOutside = START;
      let toUndo = 0;
      const outside = (edit) => {
        onlyOutside = edit(onlyOutside);
        write({ [TODAY]: textOf(edit(current())) });
      };
      const change = async (key, make) => {
        const before = current();
        const result = await make().catch(
          (error) => expect(error).toBeInstanceOf(Refusal) && undefined,
        );
        expect(without(current(), key)).toEqual(without(before, key));
        expect(textOf(current()) !== textOf(before)).toBe(result?.changed ?? false);
        if (!result?.changed) return;
        touched.add(key);
        toUndo++;
      };

      for (const { kind, heading, title, pick, sendsRevision } of run) {
        const task = listed[pick % listed.length];
        const [add, section = heading] = ADDITIONS[kind] ?? [];
        const key = `${section}/${title}`;
        if (kind === 'list') listed = await list();
        else if (kind === 'prose') outside((lines) => lines.toSpliced(1, 0, `Thought ${pick}`));
        else if (add || kind === 'insert') {
          if (used.has(key)) continue;
          used.add(key);
          if (add) await change(key, () => add(app, title));
          else
            outside((lines) =>
              lines.toSpliced(lines.indexOf(`## ${heading}`) + 1, 0, `- [ ] ${title}`),
            );
        } else if (task && kind === 'remove') {
          if (!touched.has(task.key)) outside((lines) => without(lines, task.key));
        } else if (task) {
          // Only its revision tells a lone task from a lone namesake that replaced it.
          const isGone = !keysOf(current()).includes(task.key);
          await change(task.key, () =>
            EDITS[kind](app, task.id, sendsRevision || isGone ? task.revision : undefined),
          );
        }
      }
      changes += toUndo;
      while (toUndo--) await undo(app);
      expect(read()).toBe(textOf(onlyOutside));
    }

    await fc.assert(fc.asyncProperty(steps, play), { seed: textOf(START).length, numRuns: 25 });
    expect(changes).toBeGreaterThan(25);
  },
);
