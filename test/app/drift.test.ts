import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findProjects, nextActions, showProject } from '../../src/day/projects';
import { review } from '../../src/day/review';
import { undo } from '../../src/changes/undo';
import { act } from '../support/actions';
import { packed, startThings, uuidOf } from '../support/things';
import { DAY, NOW, TODAY, makeVault, note, plugin, tempFolder } from '../support/vault';

const POND = 'Projects/Pond/_project.md';
const pond = (action, updated = '2026-05-10', ...body) =>
  note('---', `next-action: ${action}`, `updated: ${updated}`, '---', ...body);
const taskFile = (...fields) => note('---', 'tags: [task]', ...fields, '---');

/** The kinds of Pond's drift, on which every surface must agree. */
async function driftIn({ app }) {
  const answers = [
    (await review(app)).projects.find(({ name }) => name === 'Pond'),
    (await nextActions(app, 'Pond')).projects[0],
    (await findProjects(app, { limit: 1 })).projects[0],
    (await showProject(app, 'Pond')).project,
  ].map(({ drift = [] }) => drift.map(({ kind }) => kind));
  expect(answers).toEqual(answers.map(() => answers[0]));
  return answers[0];
}

test.each([
  ['Dig', '[-] Dig', true],
  ['Dig', '[x] Dig [estimate:: 3h] (owner:: [[Ana]]) [time spent:: 1h (or so)] ^a1', true],
  ['Dig [estimate:: 3h]', '[x] Dig', true],
  ['"Dig [estimate:: 3h] ⏫ #garden"', '[x] Dig #2026/spring @{2026-05-01} @@{10:00}', true],
  ['Dig the pond', '[x] **Dig** _the_ <mark>[[Areas/Pond]]</mark> ❤️', true],
  ['Dig', '[x] [[Pond]]: Dig [plan](https://example.com/a_(b)) https://example.com', true],
  ['Call [[Ana]] https://example.com', '[x] Call Ana', true],
  ['TODO [#A] Dig', '[x] Dig', true],
  ['Dig', '[x] Dig (30 min)', true],
  ['Dig (1.5 hours)', '[-] Dig', true],
  ['Dig', '[x] Dig ⏱️ 1h30m [[Pond]]', true],
  ['Dig', '[x] Dig ~2h', true],
  ['Run (30 min)', '[x] Run (60 min)', false],
  ['Dig', '[x] Dig (3 holes)', false],
  ['Learn C++', '[x] Learn C', false],
  ['Learn C', '[x] Learn C#', false],
  ['Dig + rake', '[x] Dig+rake', true],
  ['Merge #12', '[x] Merge #12', true],
  ['Café räumen'.normalize('NFD'), '[x] café räumen', true],
  ['池を掘る', '[x] 池を**掘る**', true],
  ['Call [[Ana]]', '[x] Call [[Bo]]', false],
  ['Merge #12', '[x] Merge #13', false],
  ['Ship 1.12', '[x] Ship 11.2', false],
  ['काम', '[x] कम', false],
  ['Dig', '[x] Dig deeper', false],
  ['Dig', '[>] Dig', false],
  ['"#garden"', '[x] #house', false],
])('the next action %s has ended as %s: %s', async (action, line, hasEnded) => {
  const drift = await driftIn(makeVault({ [POND]: pond(action, undefined, `- ${line}`) }));
  expect(drift.includes('already-done')).toBe(hasEnded);
});

test.each([
  [{ 'Daily/2026-05-11.md': '- [x] Dig' }, true],
  [{ 'Daily/2026-01-01.md': '- [-] Dig ❌ 2026-05-10' }, true],
  [{ 'Daily/2026-05-11.md': '- [ ] Dig', [TODAY]: '- [x] Dig' }, true],
  [{ [TODAY]: '- [x] Dig #pond' }, true],
  [{ 'Daily/2026-01-01.md': '- [ ] Dig', [TODAY]: '- [x] Dig' }, true],
  [{ 'Projects/Pond/Meeting.md': '- [x] Dig' }, true],
  [{ ...plugin('tasknotes', {}), 'Dig.md': taskFile('status: done', 'projects: [Pond]') }, true],
  [{ ...plugin('tasknotes', {}), 'Dig.md': taskFile('status: done', 'projects: [Well]') }, false],
  [
    { ...plugin('tasknotes', {}), 'A/B/Dig.md': taskFile('status: done', 'projects: [Pond]') },
    true,
  ],
  [{ [TODAY]: '- [x] Dig', 'tasks/Dig.md': note('---', 'state: todo', '---') }, false],
  [{ 'Projects/Pond/2026/May/Meeting.md': '- [x] Dig' }, true],
  [{ 'Projects/Pond/Board.md': '---\nkanban-plugin: board\n---\n## Done\n- [ ] Dig' }, true],
  [{ 'Daily/2026-05-09.md': '- [x] Dig' }, false],
  [{ 'Projects/Well.md': `- [x] Dig ✅ ${DAY}` }, false],
  [{ 'Projects/Well.md': '', [TODAY]: '- [x] Dig [[Well]]' }, false],
  [{ [TODAY]: note('- [ ] Dig 🔁 every week 📅 2026-05-20', '- [x] Dig 🔁 every week') }, false],
  [{ 'Projects/Pond/Meeting.md': '- [x] Dig', 'Daily/2026-05-20.md': '- [ ] Dig' }, false],
  [{ 'Projects/Pond/Meeting.md': '- [x] Dig', 'Projects/Well.md': '- [ ] Dig' }, true],
])('with %j, the next action has ended: %s', async (files, hasEnded) =>
  expect(await driftIn(makeVault({ [TODAY]: '', [POND]: pond('Dig'), ...files }))).toEqual(
    hasEnded ? ['already-done'] : [],
  ),
);

test.each([
  [{ 'Projects/Pond/Log.md': '- [x] Measure ✅ 2026-04-29' }, []],
  [{ 'Daily/2026-05-11.md': '- [x] Measure [[Pond]]' }, []],
  [{ 'Projects/Pond/Log.md': '- [x] Measure ✅ 2026-04-28' }, ['idle']],
  [{ 'Projects/Pond/Log.md': note('- [x] Undated', '- [x] Ahead ✅ 2026-06-01') }, ['idle']],
  [{ [TODAY]: note('- [x] Measure the hall', '- [-] Measure #pond') }, ['idle']],
])('a project that was updated long ago, with %j, drifts by %j', async (files, expected) =>
  expect(
    await driftIn(makeVault({ [TODAY]: '', [POND]: pond('Dig', '2026-01-01'), ...files })),
  ).toEqual(expected),
);

test('a look-up reads only what can decide the drift of the projects that it returns', async () => {
  const tooLarge = 'x'.repeat(9 << 20);
  const { app } = makeVault({
    [TODAY]: '',
    [POND]: pond('Dig'),
    'Projects/Well/_project.md': pond('Drill'),
    'Projects/Well/Log.md': tooLarge,
  });
  const listUnread = async (query) =>
    (await findProjects(app, query)).sources[0].problems.map(({ path }) => path);
  expect(await listUnread({})).toEqual(['Projects/Well/Log.md']);
  expect(await listUnread({ limit: 1 })).toEqual([]);
});

test.each([
  [{ 'Talks/Ana.md': `- [x] Dig ✅ ${DAY}` }, ['already-done']],
  [{ 'Talks/Ana.md': '- [ ] Dig', 'Projects/Pond/Log.md': '- [x] Dig' }, ['idle']],
  [{ 'Talks/Ana.md': `- [x] Measure [[Pond]] ✅ ${DAY}` }, []],
])('a next action that is asked for by name goes by any note, as in %j', async (files, kinds) => {
  const { app } = makeVault({ [TODAY]: '', [POND]: pond('Dig', '2026-01-01'), ...files });
  const [{ drift = [] }] = (await nextActions(app, 'Pond')).projects;
  expect(drift.map(({ kind }) => kind)).toEqual(kinds);
});

test('a to-do ends a next action, unless it repeats', async () => {
  const things = await startThings(join(tempFolder(), 'main.sqlite'));
  onTestFinished(things.stop);
  const vault = makeVault({ [POND]: pond('Dig') }, { things: { database: things.database } });
  await things.add('Dig', { rt1_repeatingTemplate: uuidOf('Rule') });
  expect(await driftIn(vault)).toEqual([]);
  await things.finish('Dig', Date.parse(NOW) - 86_400_000);
  expect(await driftIn(vault)).toEqual(['already-done']);
  vault.write({ [TODAY]: `- [ ] Dig [open](things:///show?id=${uuidOf('Dig')})` });
  expect(await driftIn(vault)).toEqual(['already-done']);
  await things.add('Rule', {
    rt1_recurrenceRule: 'rule',
    rt1_nextInstanceStartDate: packed('2026-05-19'),
  });
  expect(await driftIn(vault)).toEqual([]);
});

test.each([
  [POND, '\n'],
  [TODAY, '\r\n'],
  ['Projects/Pond/Meeting.md', '\n'],
])('rewording a task in %s rewords its next action, with one undo', async (path, lineBreak) => {
  const files = { [POND]: pond('Dig 📅 2026-06-01 → waiting on a spade') };
  files[path] = `${files[path] ?? ''}- [ ] Dig [estimate:: 3h]\n`;
  files[POND] = files[POND].replaceAll('\n', lineBreak);
  const vault = makeVault(files);
  const reword = () => act(vault, 'edit', 'Dig [estimate:: 3h]', { title: 'Dig: plot #2' });
  expect(await reword()).toMatchObject({
    task: { title: 'Dig: plot #2 [estimate:: 3h]' },
    notices: ['The next action of Pond was reworded too.'],
  });
  expect(vault.read(POND)).toContain(
    pond('"Dig: plot #2 📅 2026-06-01 → waiting on a spade"').replaceAll('\n', lineBreak),
  );
  await undo(vault.app);
  for (const [each, text] of Object.entries(files)) expect(vault.read(each)).toBe(text);

  await reword();
  expect(await driftIn(vault)).toEqual([]);
  await act(vault, 'done', 'Dig: plot #2 [estimate:: 3h]');
  expect(await driftIn(vault)).toEqual(['already-done']);
});

test.each([
  ['Dig', 'Drill'],
  ['"[[Dig]]"', '"[[Drill]]"'],
])('renaming a task file turns the next action %s into %s', async (before, after) => {
  const vault = makeVault({
    ...plugin('tasknotes', {}),
    [TODAY]: '',
    [POND]: pond(before),
    'Dig.md': taskFile('status: open'),
  });
  await act(vault, 'edit', 'Dig', { title: 'Drill' });
  expect(vault.read(POND)).toBe(pond(after));
});

test.each([
  [{ [POND]: pond('Dig'), 'Projects/Well.md': '- [ ] Dig #here' }],
  [{ [POND]: pond('Dig', undefined, '- [ ] Dig'), [TODAY]: '- [ ] Dig #here' }],
  [{ [POND]: pond('Dig', undefined, '- [ ] Dig', '- [x] Dig #here') }],
  [{ [POND]: pond('Dig'), 'Daily/2026-01-01.md': '- [x] Dig #here' }],
])('rewording a namesake in %j leaves the next action', async (files) => {
  const vault = makeVault({ [TODAY]: '', ...files });
  expect((await act(vault, 'edit', 'Dig #here', { title: 'Drill' })).changed).toBe(true);
  expect(vault.read(POND)).toContain('next-action: Dig\n');
});
