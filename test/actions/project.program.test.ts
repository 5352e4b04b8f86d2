import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { nextActions } from '../../src/day/projects';
import { review } from '../../src/day/review';
import { undo } from '../../src/changes/undo';
import { DAY, makeVault, note, TODAY } from '../support/vault';

const SHED = 'Projects/Shed.md';
const set = (vault, values) =>
  perform(vault.app, { action: 'project', values: { name: 'shed', ...values } });
const summary = async (vault) => (await review(vault.app)).projects[0];

test('it sets the fields as YAML needs them, and keeps every other byte', async () => {
  const before =
    '---\r\n# mine\r\nstatus:   paused  # why\r\ndue: 2026-01-01\r\n---\r\n- [ ] Roof\r\n';
  const vault = makeVault({ [SHED]: before });
  await set(vault, { nextAction: 'Ask: is #12 "felt"?\n---', status: 'active', due: 'none' });
  expect(vault.read(SHED)).toBe(
    `---\r\n# mine\r\nstatus:   active  # why\r\nnext-action: 'Ask: is #12 "felt"? ---'\r\nupdated: ${DAY}\r\n---\r\n- [ ] Roof\r\n`,
  );
  expect(await summary(vault)).toMatchObject({
    nextAction: 'Ask: is #12 "felt"? ---',
    successor: 'Roof',
    drift: [],
  });
  await undo(vault.app);
  expect(vault.read(SHED)).toBe(before);
});

test('a swollen next action goes to the log, line by line', async () => {
  const vault = makeVault({
    [SHED]: note(
      '---',
      'next-action: |',
      '  sent it',
      '  [ ] heard back',
      '---',
      '## Work log',
      '- older',
      '## Links',
    ),
  });
  await set(vault, { nextAction: 'Roof' });
  expect(vault.read(SHED)).toContain(
    note('- older', `- ${DAY} Earlier next action: sent it`, '  - \\[ ] heard back', '## Links'),
  );
  expect((await summary(vault)).drift).toEqual([]);
});

test('a next action that YAML cuts or rejects says to quote it, and is replaced whole', async () => {
  const vault = makeVault({
    [SHED]: note('---', 'status: active', 'next-action: Chase order #12', '---'),
  });
  expect((await summary(vault)).drift).toMatchObject([
    { kind: 'unquoted', line: 3, message: expect.stringMatching(/#12.*Quote/) },
  ]);
  await set(vault, { nextAction: 'Roof' });
  expect(vault.read(SHED)).not.toContain('#12');

  const broken = note('---', 'status: active', 'next-action: Ask: is it felt', '---');
  vault.write({ [SHED]: broken });
  expect((await summary(vault)).drift).toMatchObject([
    { kind: 'unreadable', line: 3, message: expect.stringContaining('Quote next-action') },
  ]);
  await expect(set(vault, { status: 'done' })).rejects.toThrow(/does not parse/);
  expect(vault.read(SHED)).toBe(broken);
  await set(vault, { nextAction: 'Roof' });
  expect(vault.read(SHED)).toBe(
    note('---', 'status: active', 'next-action: Roof', `updated: ${DAY}`, '---'),
  );
});

test('dates in fields are no log, and a real comment is no cut', async () => {
  const vault = makeVault({
    [SHED]: note('---', 'next-action: Roof ⏳ 2026-05-20 📅 2026-05-22 # soon', '---'),
  });
  expect((await summary(vault)).drift).toEqual([]);
});

test('the next action falls back on the first task that can be done, wherever its blocker is', async () => {
  const tasks = note(
    '- [ ] Ask #waiting',
    '  - [ ] Then',
    '- [ ] Paint ⛔ a',
    '- [ ] Later 🛫 2027-01-01',
    '- [ ] Roof ⏫',
  );
  const vault = makeVault({
    'Projects/Photo archive/_project.md': tasks,
    'Projects/Archive/Old.md': '- [ ] Old\n',
    'Home.md': '- [ ] Buy 🆔 a\n',
  });
  expect((await review(vault.app)).projects).toMatchObject([
    { name: 'Photo archive', nextAction: 'Roof' },
  ]);
  expect((await nextActions(vault.app, 'photo')).projects).toMatchObject([
    { nextAction: 'Roof ⏫' },
  ]);
});

test('the command line shows a project with no flag, and names the projects for a wrong one', async () => {
  const vault = makeVault({ [SHED]: note('---', 'due: 2026-01-01', '---', '- [ ] Roof') });
  const [shown, wrong] = await Promise.all([
    vault.run('project', 'Shed'),
    vault.run('project', 'Sh', '--status', 'done'),
  ]);
  expect(shown.stdout).toMatch(/Next action +Roof[^]*overdue[^]*Open tasks \(1\)/);
  expect(wrong).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Its projects are Shed'),
  });
});

test("a Logseq page's properties are read and set as properties", async () => {
  const vault = makeVault({
    'logseq/config.edn': '{}',
    'Projects/P.md': note('status:: active', 'title:: P', '', '- TODO One'),
  });
  await perform(vault.app, { action: 'project', values: { name: 'P', status: 'paused' } });
  expect(vault.read('Projects/P.md')).toBe(
    note('status:: paused', 'title:: P', `updated:: ${DAY}`, '', '- TODO One'),
  );
  expect((await vault.json('project', 'P')).project.status).toBe('paused');
});

test("a project's note that is renamed just before it is read is found under its new name", async () => {
  const vault = makeVault({
    // Guessing the layout would list every folder.
    '.obsidian/daily-notes.json': { folder: 'Daily' },
    [TODAY]: '',
    'Projects/Shed/_project.md': note('---', 'next-action: Saw', '---'),
  });
  await nextActions(vault.app);
  // A name is asked about before its note is looked for, and again before that is read.
  let asked = 0;
  const isWanted = () => {
    if (++asked === 2)
      renameSync(vault.file('Projects/Shed/_project.md'), vault.file('Projects/Shed/Shed.md'));
    return true;
  };
  expect(
    await vault.app.vaults[0].lookUpProjects({ isNamed: isWanted, choose: () => [] }, DAY),
  ).toMatchObject({
    projects: [{ path: 'Projects/Shed/Shed.md', note: { nextAction: 'Saw' } }],
    status: { problems: [] },
  });
});

test("a project's note that is too large to read is reported, and costs no second scan", async () => {
  const vault = makeVault({ [TODAY]: '', 'Projects/Shed/_project.md': note('Text') });
  const lookUp = async () => {
    let asked = 0;
    const { status } = await vault.app.vaults[0].lookUpProjects(
      { isNamed: () => ++asked > 0, choose: () => [] },
      DAY,
    );
    return { asked, problems: status.problems.map(({ path }) => path) };
  };
  const { asked } = await lookUp();
  vault.write({ 'Projects/Shed/_project.md': 'x'.repeat(9 << 20) });
  expect(await lookUp()).toEqual({ asked, problems: ['Projects/Shed/_project.md'] });
});
