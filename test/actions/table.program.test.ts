import fc from 'fast-check';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { ACTIONS, EDITOR_COMMANDS } from '../../src/changes/actions';
import { ACTION_TOOLS } from '../../src/agents/mcp/action-tools';
import { undo } from '../../src/changes/undo';
import { applySplices, composeSplices } from '../../src/markdown/text/splice';
import { DAY, TODAY, makeVault, note } from '../support/vault';

const { commands, menus } = manifest.contributes;
const updateTask = ACTION_TOOLS.find(({ name }) => name === 'update_task');

const IS_IN = {
  editor: (action) => action.commands.length > 0,
  review: (action) => action.commands.some(({ button }) => button),
  agents: ({ tool, status, inputs, kind, editKind }) =>
    ACTION_TOOLS.some(({ name }) => name === tool?.name) ||
    (status
      ? updateTask.input.status.safeParse(status).success
      : kind === 'task' &&
        (inputs.length > 0 ? inputs : [{ name: editKind }]).every(
          ({ name, argument = name }) => argument in updateTask.input,
        )),
};

const ONLY_EXISTING = 'The review is about the tasks that exist.';
/** An action that a front end lacks has its reason here, so that none is just forgotten. */
const ABSENT = {
  editor: {},
  review: {
    add: ONLY_EXISTING,
    capture: ONLY_EXISTING,
    log: ONLY_EXISTING,
    note: "The page links to today's note once there is one.",
    edit: 'The review settles what is done and when. A title links to its line.',
    exclude: 'It is a matter of setting up, and not of the day.',
    priority: 'The review settles what is done and when, and leaves ranking to the day.',
    start: 'The review ends the day, and starts nothing.',
    wait: 'Waiting begins when something is asked for, and not in the evening.',
  },
  agents: {
    note: "Adding to today's note creates it.",
    exclude: 'What Freshlist may read is for the user to say.',
    quote: 'update_project quotes any next action that it sets.',
  },
};

test.each(ACTIONS)('$name is in each front end, or says why it is not', (action) => {
  for (const [frontEnd, isIn] of Object.entries(IS_IN))
    expect([frontEnd, isIn(action)]).toEqual([frontEnd, !ABSENT[frontEnd][action.name]]);
});

test('every action is a command of the command line', async () => {
  const { stdout } = await makeVault().run('--help');
  for (const { name } of ACTIONS) expect(stdout).toMatch(new RegExp(`^  ${name} `, 'm'));
});

test.each(EDITOR_COMMANDS)('the manifest agrees on $command.id', ({ action, command }) => {
  const id = `freshlist.${command.id}`;
  expect(commands).toContainEqual(expect.objectContaining({ command: id, title: command.title }));
  const entries = Object.values(menus)
    .flat()
    .filter((each) => each.command === id && each.when?.includes('viewItem'));
  expect(entries.length > 0).toBe(
    action.kind === 'task' || 'appliesTo' in command || action.inputs[0]?.type === 'project',
  );
  for (const { when } of entries) expect(when).toContain(`/\\b${command.id}\\b/`);
});

test('several edits of a task are one change, which one undo takes back', async () => {
  const text = note('- [x] Paint', '- [ ] Sand', `- [ ] Water 🔁 every day 📅 ${DAY}`);
  const vault = makeVault({ [TODAY]: text });
  const update = async (title, args) => {
    return (await updateTask.run(vault.app, { id: await vault.idOf(title), ...args })).value;
  };
  const { task } = await update('Paint', { status: 'open', when: 'tomorrow', priority: 'high' });
  expect(task).toMatchObject({ status: 'open', scheduled: '2026-05-14', priority: 'high' });
  await update('Water', { status: 'done', priority: 'low' });
  expect(vault.read()).toBe(
    note(
      '- [ ] Paint ⏫ ⏳ 2026-05-14',
      '- [ ] Sand',
      '- [ ] Water 🔽 🔁 every day 📅 2026-05-14',
      `- [x] Water 🔽 🔁 every day 📅 ${DAY} ✅ ${DAY}`,
    ),
  );
  await undo(vault.app);
  await undo(vault.app);
  expect(vault.read()).toBe(text);
  await expect(update('Sand', {})).rejects.toThrow('Say what to change');
});

test('composed splices do what the two lists do in turn', () => {
  const cuts = fc.array(fc.tuple(fc.nat(3), fc.nat(3), fc.string({ maxLength: 3 })), {
    maxLength: 4,
  });
  const splicesOf = (text, steps) => {
    let at = 0;
    return steps.map(([gap, length, inserted]) => {
      const start = Math.min(text.length, at + gap);
      at = Math.min(text.length, start + length);
      return { start, end: at, text: inserted };
    });
  };
  fc.assert(
    fc.property(fc.string(), cuts, cuts, (text, these, those) => {
      const first = splicesOf(text, these);
      const between = applySplices(text, first);
      const second = splicesOf(between, those);
      expect(applySplices(text, composeSplices(first, between, second))).toBe(
        applySplices(between, second),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});
