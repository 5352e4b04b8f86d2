import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { find } from '../../src/day/find';
import { readAll } from '../../src/day/read';
import { suggest } from '../../src/fleet/claiming';
import { releaseClaim } from '../../src/fleet/releasing';
import { findWithdrawal } from '../../src/fleet/rules/withdrawals';
import { withRedis } from '../support/hub-vault';
import { makeVault, note, titles, TODAY } from '../support/vault';

const CONFIG = '.freshlist/config.json';
const NO_HUMAN = { [CONFIG]: { claimWhere: '-#human-only' } };
const BACKLOG = { 'backlog/config.yml': 'statuses: ["To Do", "Done"]\n' };

const backlog = (...lines) => makeVault({ 'TODO.md': note(...lines) });
const take = (app, claim = 'a', where = 'is:open', more = {}) =>
  suggest(app, { claim, where, ttl: 600, limit: 1, ...more });
const taskFile = (id, ...fields) => ({
  [`backlog/tasks/${id}.md`]: note('---', `id: ${id}`, `title: ${id}`, ...fields, '---'),
});

async function takeAll(app, where = 'is:open', owner = 'a') {
  const won = [];
  for (let next; (next = await take(app, owner, where)).claim;) won.push(next.claim.title);
  return won;
}

async function fail(app, where, times, retryIn = 0) {
  for (let count = 0; count < times; count++)
    await releaseClaim(app, (await take(app, 'a', where)).claim.id, 'a', { failed: 'No', retryIn });
}

describe('Upcoming and Anytime', () => {
  const LINES = [
    '- [ ] Tidy 🔼',
    '- [ ] Patch 📅 2026-05-14',
    '- [ ] Audit 📅 2026-05-20',
    '- [ ] Planned ⏳ 2026-05-15',
    '- [ ] Early 🛫 2026-05-14 📅 2026-05-15',
    '- [ ] Asked #waiting 📅 2026-05-15',
  ];

  test('a filter chooses what is due soon by its score, and counts what cannot start', async () => {
    const { app } = backlog(...LINES);
    const expected = ['Patch', 'Tidy', 'Audit'].sort();
    const asked = await suggest(app, { where: 'is:open', limit: 9, ttl: 60 });
    expect(titles(asked.suggestions).sort()).toEqual(expected);
    expect(asked.omitted).toEqual({ 'not-started': 2, waiting: 1 });
    expect(await takeAll(app)).toEqual(['Patch', 'Audit', 'Tidy']);
  });

  test('a plain next has it first in the fallback, and a plain claim says how to reach it', async () => {
    const { app } = backlog(...LINES);
    const { fallback } = await suggest(app, { limit: 9, ttl: 60 });
    expect(titles(fallback)).toEqual(['Patch', 'Audit', 'Tidy']);
    const { claim, omitted, hint, retryAfter } = await suggest(app, {
      claim: 'a',
      limit: 1,
      ttl: 9,
    });
    expect([claim, omitted, retryAfter]).toEqual([null, { upcoming: 5, anytime: 1 }, undefined]);
    expect(hint).toContain('--where');
  });

  test("a claim's fallback has only what that agent could take with a filter", async () => {
    const { app } = makeVault({
      ...BACKLOG,
      ...taskFile('mine', 'assignee: a'),
      ...taskFile('hers', 'assignee: lead', 'due_date: 2026-05-14'),
      'RELEASING.md': '- [ ] Publish 🔺\n',
      'TODO.md': note('- [ ] Drop ⛔ bakup', '- [ ] Top', '  - [ ] Part', '- [ ] Tidy ⏬'),
    });
    await take(app, 'c', 'top');
    const ask = (claim) => suggest(app, { claim, limit: 9, ttl: 9 });
    const answers = await Promise.all(['b', 'a'].map(ask));
    expect(answers.map(({ fallback }) => titles(fallback))).toEqual([['Tidy'], ['mine', 'Tidy']]);
  });

  test("a task in a later day's note waits for that day", async () => {
    const { app } = makeVault({ [TODAY]: '', 'Daily/2026-05-15.md': '- [ ] Then\n' });
    expect(await take(app)).toMatchObject({ claim: null, omitted: { 'not-started': 1 } });
  });
});

describe("a parent's tags", () => {
  test('keep back, and match, a sub-task at any depth', async () => {
    const vault = backlog(
      '- [x] Keys #human-only',
      '  - [ ] Revoke',
      '    - a plain bullet',
      '      - [ ] Mail #agent',
      '- [x] Parser #agent',
      '  - [x] Lexer',
      '    - [ ] Numbers',
    );
    vault.write(NO_HUMAN);
    const { suggestions, omitted } = await take(vault.app, 'a', '#agent');
    expect([suggestions[0].task, omitted]).toMatchObject([
      { title: 'Numbers', tags: [] },
      { 'not-allowed': 1 },
    ]);
    expect((await find(vault.app, '#agent', { limit: 9 })).total).toBe(1);
  });

  test('pass down through task files, whose parents may be finished or form a circle', async () => {
    const { app } = makeVault({
      ...BACKLOG,
      ...NO_HUMAN,
      ...taskFile('top', 'status: Done', 'labels: [human-only]'),
      ...taskFile('middle', 'parent_task_id: top'),
      ...taskFile('low', 'parent_task_id: middle'),
      ...taskFile('one', 'parent_task_id: two'),
      ...taskFile('two', 'parent_task_id: one'),
    });
    expect(await takeAll(app)).toEqual(['one']);
    expect((await take(app)).omitted).toEqual({ 'not-allowed': 2, claimed: 1, family: 1 });
  });
});

test.each([
  ['gptme', 'tasks', ['state: todo'], (name) => `parent: ${name}`],
  ["gptme's subtask command", 'tasks', ['state: todo'], (name) => `spawned_from: ${name}`],
  ['TaskNotes', 'Tasks', ['status: open'], (name) => `projects: ["[[Home]]", "[[${name}]]"]`],
])('a sub-task of %s has a family, and its tags', async (_, folder, usual, under) => {
  const file = (name, tags, ...fields) => ({
    [`${folder}/${name}.md`]: note('---', ...usual, `tags: [${tags}]`, ...fields, '---'),
  });
  const { app } = makeVault({
    ...NO_HUMAN,
    ...(folder === 'Tasks' && {
      '.obsidian/community-plugins.json': ['tasknotes'],
      '.obsidian/plugins/tasknotes/data.json': {},
    }),
    ...file('keys', 'task, human-only'),
    ...file('revoke', 'task', under('keys')),
    ...file('parser', 'task', 'priority: high'),
    ...file('lexer', 'task', under('parser')),
  });
  expect(await takeAll(app)).toEqual(['parser']);
  expect((await take(app)).omitted).toEqual({ 'not-allowed': 2, claimed: 1, family: 1 });
});

describe.each(['the state folder', 'Redis'])('a family in %s', (store) => {
  const FAMILY = note('- [ ] Top', '  - [ ] Left', '    - [ ] Leaf', '  - [ ] Right');
  const open = async (files = { 'TODO.md': FAMILY }) =>
    makeVault(files, store === 'Redis' ? (await withRedis()).options : {});

  test('has one owner on each line of descent', async () => {
    const { app } = await open();
    const { claim } = await take(app, 'a', 'top');
    expect(await take(app, 'b')).toMatchObject({ omitted: { family: 3 }, retryAfter: 5 });
    await releaseClaim(app, claim.id, 'a');
    await take(app, 'a', 'leaf');
    expect(await takeAll(app)).toEqual(['Right']);
    expect((await take(app)).omitted).toEqual({ claimed: 2, family: 2 });
  });

  test('is not split among requests that arrive together', async () => {
    const { app } = await open();
    const answers = await Promise.all(['a', 'b', 'c'].map((owner) => take(app, owner)));
    expect(answers.map(({ claim }) => claim?.title)).toEqual(['Top', undefined, undefined]);
  });

  test('goes to exactly one of two programs that both take before either confirms', async () => {
    const vault = await open();
    const apps = [vault.open(), vault.open()];
    let goOn;
    const bothTook = new Promise((resolve) => (goOn = resolve));
    let takes = 0;
    for (const { claims } of apps) {
      const takeNow = claims.take.bind(claims);
      claims.take = async (...args) => {
        const claim = await takeNow(...args);
        if (++takes === 2) goOn();
        await bothTook;
        return claim;
      };
      // Neither sees the other's claim before it has its own.
      const readOwners = claims.ownersIfKnown.bind(claims);
      const before = await readOwners();
      claims.ownersIfKnown = () => Promise.resolve(before);
    }
    const answers = await Promise.all([take(apps[0], 'a', 'top'), take(apps[1], 'b', 'leaf')]);
    expect(answers.filter(({ claim }) => claim)).toHaveLength(1);
    expect(answers.find(({ claim }) => !claim).omitted).toEqual({ family: 1 });
    expect(await vault.app.claims.list()).toHaveLength(1);
  });
});

test('a family holds through a parent that was rolled over alone, and one that has a twin', async () => {
  const { app } = makeVault({
    'Daily/2026-05-12.md': note('- [ ] Move', '  - [ ] Pack'),
    [TODAY]: note('- [ ] Move', '- [ ] Paint 🆔 p'),
    'House.md': note('- [ ] Paint 🆔 p', '  - [ ] Sand'),
  });
  await take(app, 'a', 'move');
  await take(app, 'a', 'paint');
  expect((await take(app, 'b')).omitted).toEqual({ claimed: 2, family: 2 });
});

describe('an assigned task file', () => {
  test.each([
    ['assignee: ["@lead", "@Bot-1"]', true],
    ['assignee: @bot-1', true],
    ['assignee:\n  - @lead\n  - @bot-1', true],
    ['assignee:\n- @bot-1', true],
    ['assignee: lead, bot-1', true],
    ['assignee: "[[People/Bot-1]]"', true],
    ['assignee: []', true],
    ['assignee: @lead', false],
    ['assignee: [bot-10]', false],
  ])('with %j goes to bot-1: %s', async (field, isTaken) => {
    const { app } = makeVault({ ...BACKLOG, ...taskFile('one', field) });
    const { claim, omitted, retryAfter } = await take(app, 'bot-1');
    expect([claim !== null, omitted, retryAfter]).toEqual([
      isTaken,
      isTaken ? {} : { assigned: 1 },
      undefined,
    ]);
  });

  test('goes to its owner among requests that arrive together', async () => {
    const { app } = makeVault({
      ...BACKLOG,
      ...taskFile('one', 'assignee: "@c"', 'priority: high'),
      ...taskFile('two'),
    });
    const answers = await Promise.all(['a', 'b', '@c'].map((owner) => take(app, owner)));
    expect(answers.map(({ claim }) => claim?.title)).toEqual(['two', undefined, 'one']);
  });

  test("of gptme is free if it is any agent's, or waits only for a web page", async () => {
    const file = (...fields) => note('---', 'state: todo', ...fields, '---');
    const vault = makeVault({
      'tasks/any.md': file('assigned_to: agent', 'requires: [https://example.com/issues/1]'),
      'tasks/mine.md': file('assigned_to: human'),
    });
    expect([await takeAll(vault.app), await vault.problems()]).toEqual([['any'], []]);
  });
});

describe('an id that no task has', () => {
  test('is a problem, and keeps the task and its sub-tasks from agents alone', async () => {
    const vault = backlog('- [x] Backup 🆔 backup', '- [ ] Drop ⛔ backup,bakup', '  - [ ] Tell');
    const { claim, omitted, retryAfter, sources } = await take(vault.app);
    expect([claim, omitted, retryAfter]).toEqual([null, { blocked: 2 }, undefined]);
    expect(sources[0].problems).toMatchObject([
      { path: 'TODO.md', line: 2, message: expect.stringContaining('waits for "bakup",') },
    ]);
    expect(titles((await suggest(vault.app, { limit: 1, ttl: 9 })).fallback)).toEqual(['Drop']);
  });

  test('is not one of a finished or archived task, and is no problem on one', async () => {
    const vault = makeVault({
      'TODO.md': note('- [ ] Go ⛔ a,b', '- [-] Dropped 🆔 a', '- [x] Old ⛔ gone'),
      'Archive/Old.md': note('- [x] Done 🆔 b', '- [ ] Left ⛔ gone'),
    });
    expect([await takeAll(vault.app), await vault.problems()]).toEqual([['Go'], []]);
  });

  test('may be that of an excluded task, of which nothing is shown', async () => {
    const { app } = makeVault({
      [CONFIG]: { exclude: ['Secret.md'] },
      'TODO.md': '- [ ] Go ⛔ a\n',
      'Secret.md': '- [x] Hush 🆔 a\n',
    });
    const answer = await take(app);
    expect(answer.omitted).toEqual({ blocked: 1 });
    expect(JSON.stringify(answer)).not.toMatch(/Hush|Secret/);
  });

  test("is found among a task file's dependencies", async () => {
    const vault = makeVault({
      ...BACKLOG,
      'backlog/completed/old.md': note('---', 'id: old', '---'),
      ...taskFile('one', 'dependencies: [OLD]'),
      ...taskFile('two', 'dependencies: [OLD, TASK-99]'),
    });
    expect(await takeAll(vault.app)).toEqual(['one']);
    expect(await vault.problems()).toMatchObject([
      { path: 'backlog/tasks/two.md', message: expect.stringContaining('for "TASK-99",') },
    ]);
  });
});

test.each([
  ['task-020', 'task-20'],
  ['task-20', 'TASK-020'],
  ['task-020.01', 'task-20.1'],
  ['task-020', '20'],
])("Backlog.md's %s is also named %s", async (id, name) => {
  const vault = makeVault({
    ...BACKLOG,
    ...taskFile(id),
    ...taskFile('task-2', 'status: Done'),
    ...taskFile('task-200', `dependencies: [${name}]`),
    ...taskFile('task-201', `parent_task_id: ${name}`, 'priority: low'),
  });
  expect([await takeAll(vault.app), await vault.problems()]).toEqual([[id], []]);
  expect((await take(vault.app)).omitted).toEqual({ claimed: 1, blocked: 1, family: 1 });
});

test('the steps of a blocked task file are not counted as blocked tasks', async () => {
  const vault = makeVault({
    ...BACKLOG,
    ...taskFile('one', 'assignee: lead'),
    'backlog/tasks/two.md': note('---', 'id: two', 'dependencies: [one]', '---', '- [ ] It works'),
  });
  expect((await take(vault.app)).omitted).toEqual({ assigned: 1, blocked: 1, 'part-of-a-task': 1 });
});

const MANY = Array.from({ length: 200 }, (_, i) => `step-${i}`);

test.each([
  ['in a mark of its own', '⛔ first ⛔ step-0'],
  ['among 200', `⛔ ${MANY.join()},first`],
  ['among 200 in a Dataview field', `[dependsOn:: ${MANY.join(', ')}, first,]`],
])('a dependency blocks %s', async (_, fields) => {
  const done = MANY.map((id) => `- [x] Did ${id} 🆔 ${id}`);
  const vault = backlog(...done, '- [ ] First 🆔 first', `- [ ] Release ${fields}`);
  expect([await takeAll(vault.app), await vault.problems()]).toEqual([['First'], []]);
});

describe('retryAfter', () => {
  test.each([
    ['nothing waits', [], undefined],
    ['a match waits for the held task', ['Next #go ⛔ h'], 5],
    ['a match waits for it through another', ['Middle 🆔 m ⛔ h', 'Last #go ⛔ m'], 5],
    ['a match is under one that waits for it', ['Top ⛔ h\n  - [ ] Part #go'], 5],
    ['what waits is no match', ['Next ⛔ h'], undefined],
    ['it waits for a free task that is no match', ['Mine 🆔 m', 'Next #go ⛔ h,m'], undefined],
    ['it waits for a person', ['Sign #human-only 🆔 m ⛔ h', 'Next #go ⛔ m'], undefined],
    ['it is for a person', ['Next #go #human-only ⛔ h'], undefined],
    ['it is set aside too', ['Next #go #someday ⛔ h'], undefined],
    ['it waits for a typing slip too', ['Next #go ⛔ h,slip'], undefined],
    ['it is in a circle', ['One #go 🆔 a ⛔ b,h', 'Two #go 🆔 b ⛔ a'], undefined],
  ])('when %s', async (_, lines, expected) => {
    const vault = backlog(...['Held #go 🆔 h', ...lines].map((line) => `- [ ] ${line}`));
    vault.write(NO_HUMAN);
    await take(vault.app, 'a', 'held');
    expect(await take(vault.app, 'b', '#go')).toMatchObject({ claim: null, retryAfter: expected });
  });

  test('is the rest of a blocker, and is absent behind a parked one', async () => {
    const LINES = [
      '- [ ] Held 🆔 h',
      '- [ ] Flaky 🆔 f',
      '- [ ] Next 🆔 n ⛔ h,f',
      '- [ ] Last ⛔ n',
    ];
    const [parked, resting] = [backlog(...LINES).app, backlog(...LINES).app];
    for (const app of [parked, resting]) await take(app, 'a', 'held');
    await fail(parked, 'flaky', 3);
    await fail(resting, 'flaky', 1, 3600);
    const passed = [];
    const onPassedOver = (all) => passed.push(...all.map((each) => each.task.title + each.reason));
    expect((await take(parked, 'b', 'is:open', { onPassedOver })).retryAfter).toBeUndefined();
    expect(passed).toEqual(['Heldclaimed', 'Flakyparked', 'Nextblocked', 'Lastblocked']);
    expect((await take(resting, 'b')).retryAfter).toBeGreaterThan(60);
  });

  test('is not needed for a blocker that is finished between the reads of notes and claims', async () => {
    const vault = backlog('- [ ] Held 🆔 h', '- [ ] Next #go ⛔ h');
    const [source] = vault.app.sources;
    const read = source.read.bind(source);
    source.read = async (request) => {
      const reading = await read(request);
      vault.write({ 'TODO.md': note('- [x] Held 🆔 h', '- [ ] Next #go ⛔ h') });
      return reading;
    };
    expect((await take(vault.app, 'b', '#go')).claim.title).toBe('Next #go');
  });

  test('follows a chain of any length', async () => {
    const links = Array.from({ length: 8000 }, (_, i) => `- [ ] L${i} 🆔 t${i + 1} ⛔ t${i}`);
    const { app } = makeVault({ 'TODO.md': ['- [ ] Held 🆔 t0', ...links.reverse()].join('\n') });
    await take(app);
    expect(await take(app, 'b')).toMatchObject({ retryAfter: 5, omitted: { blocked: 8000 } });
  });
});

describe("a repository's checklists", () => {
  const CHECKLISTS = {
    'RELEASING.md': '- [ ] Publish\n',
    'docs/pr.md': '- [ ] Test 📅 2026-05-01\n',
  };
  const TODO = { 'TODO.md': '- [ ] Work\n' };

  test.each([
    ['a TODO.md', TODO, ['Work']],
    ['two of them', { ...TODO, 'web/todo.md': '- [ ] More\n' }, ['More', 'Work']],
    ["a package's TODO.md", { 'packages/web/TODO.md': '- [ ] More\n' }, ['More']],
    ['a journal', { ...TODO, 'NOTES.md': note('## 2026-05-13', '- [ ] Noted') }, ['Noted', 'Work']],
    ['a claimWhere with a path', { ...TODO, [CONFIG]: { claimWhere: 'path:docs' } }, ['Test']],
    ['task files', { ...BACKLOG, ...taskFile('one') }, ['one']],
    ['a configuration', { ...TODO, [CONFIG]: {} }, ['Work']],
    ['neither', {}, ['Publish', 'Test']],
    ['a daily note', { ...TODO, [TODAY]: '' }, ['Publish', 'Test', 'Work']],
    ["a notes app's mark", { ...TODO, '.obsidian/app.json': {} }, ['Publish', 'Test', 'Work']],
  ])('beside %s', async (_, files, expected) => {
    const { app } = makeVault({ ...CHECKLISTS, ...files });
    expect((await takeAll(app)).sort()).toEqual(expected);
  });

  test('are counted, and reached by a path that is asked for', async () => {
    const { app } = makeVault({ ...CHECKLISTS, 'TODO.md': '' });
    const { omitted, hint } = await take(app, 'a', '-path:vendor');
    expect([omitted, hint]).toEqual([{ checklist: 2 }, expect.stringContaining('path:')]);
    expect(await takeAll(app, 'path:releasing')).toEqual(['Publish']);
  });
});

test('a task that its owner skips is counted, and not waited for', async () => {
  const { app } = backlog('- [ ] One');
  const except = new Set((await find(app, '', { limit: 1 })).tasks.map(({ id }) => id));
  const { omitted, retryAfter } = await take(app, 'a', 'is:open', { except });
  expect([omitted, retryAfter]).toEqual([{ skipped: 1 }, undefined]);
});

test.each([
  [note('- [ ] Job', '  - [ ] Part'), undefined],
  [note('- [/] Job 📅 2026-05-14'), undefined],
  [note('- [ ] Job #waiting'), 'waiting'],
  [note('- [ ] Job #waiting 📅 2026-05-01'), 'waiting'],
  [note('- [ ] Job ⏳ 2026-05-15'), 'not-started'],
  [note('- [ ] Job #human-only'), 'not-allowed'],
  [note('- [ ] Top #human-only', '  - [ ] Job'), 'not-allowed'],
  [note('- [-] Top', '  - [ ] Job'), 'cancelled-parent'],
  [note('- [ ] Job ⛔ slip'), 'blocked'],
])('a held task that becomes %j is withdrawn as %s', async (text, code) => {
  const vault = backlog('- [ ] Job');
  vault.write({ [CONFIG]: { claimWhere: '-#human-only -is:claimed' } });
  await take(vault.app);
  vault.write({ 'TODO.md': text });
  const [task] = (await find(vault.app, 'job', { limit: 1 })).tasks;
  expect(findWithdrawal(vault.app, await readAll(vault.app), task, 'a')?.reason).toBe(code);
});

test('every open match is handed out or counted, exactly once', async () => {
  const line = fc.tuple(
    fc.constantFrom('', '', '  ', '    '),
    fc.constantFrom(' ', ' ', ' ', '/', 'x', '-', 'i'),
    fc.constantFrom('', '', '#waiting', '#human-only', '#other'),
    fc.constantFrom('', '📅 2026-05-01', '📅 2026-05-15', '⏳ 2026-05-15', '📅 2026-09-01'),
    fc.constantFrom('', '', '🆔 a', '🆔 b', '⛔ a', '⛔ slip'),
  );
  const text = fc
    .array(line, { maxLength: 6 })
    .map((lines) =>
      note(
        ...lines.map(([indent, box, ...rest], i) => `${indent}- [${box}] T${i} ${rest.join(' ')}`),
      ),
    );
  await fc.assert(
    fc.asyncProperty(text, text, text, async (todo, today, yesterday) => {
      const { app } = makeVault({
        ...NO_HUMAN,
        'TODO.md': todo,
        [TODAY]: today,
        'Daily/2026-05-12.md': yesterday,
      });
      const { total } = await find(app, 'is:open', { limit: 1 });
      for (let isLast = false; !isLast;) {
        const { claim, suggestions, omitted } = await take(app, 'a', 'is:open', { limit: 99 });
        const counted = Object.values(omitted).reduce((sum, each) => sum + each, 0);
        expect(suggestions.length + counted).toBe(total);
        isLast = !claim;
      }
    }),
    { numRuns: 25 },
  );
}, 120_000);
