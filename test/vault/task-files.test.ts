import { expect, test } from 'vitest';
import { find } from '../../src/day/find';
import { undo } from '../../src/changes/undo';
import { claimNext } from '../support/claims';
import { act, setPriority, setStatus } from '../support/actions';
import { DAY, makeVault, note, plugin, titles } from '../support/vault';

const front = (...rows) => note('---', ...rows, '---');
const TASKNOTES = plugin('tasknotes', {});
const TOOLS = {
  TaskNotes: [
    plugin('tasknotes', { storeTitleInFilename: false }),
    'T/Roof.md',
    front('status: open  # mine', 'tags: [task]'),
    ['status: in-progress', 'priority: high', 'status: done'],
  ],
  gptme: [
    {},
    'tasks/roof.md',
    `${front('state: backlog')}# Roof\n`,
    ['state: active', 'priority: high', 'state: done'],
  ],
  'Backlog.md': [
    { 'backlog/config.yml': 'statuses: [New, Doing, Shipped]' },
    'backlog/tasks/task-1 - Roof.md',
    front('id: task-1', 'title: Roof', 'status: New', 'assignee: @sam'),
    ['status: Doing', 'priority: high', 'status: Shipped'],
  ],
  Dendron: [
    {},
    'task.roof.md',
    front('title: Roof', "status: ''", 'due: 2026.05.20'),
    ['status: wip', 'priority: H', 'status: x'],
  ],
};

test.each(Object.entries(TOOLS))(
  'a task of %s is claimed, changed in its own words and undone',
  async (_, [files, path, head, words]) => {
    const text = `${head}- [ ] Step\n`;
    const vault = makeVault({ ...files, [path]: text });
    await act(vault, 'start', 'Roof');
    expect(vault.read(path)).toContain(words[0]);
    const { suggestions, claim } = await claimNext(vault.app, 'sam', 60, 3, '');
    expect(suggestions).toMatchObject([
      { task: { title: 'Roof', kind: 'file', status: 'in-progress' } },
    ]);
    await act(vault, 'edit', 'Roof', { title: 'Slates: "new"', due: 'friday', tag: 'home' });
    await setPriority(vault.app, claim.id, 'high');
    expect((await vault.briefing()).today).toMatchObject([
      {
        id: claim.id,
        title: 'Slates: "new"',
        due: '2026-05-15',
        tags: expect.arrayContaining(['home']),
      },
    ]);
    await setStatus(vault.app, claim.id, 'done');
    for (const word of words.slice(1)) expect(vault.read(path)).toContain(word);
    expect(await vault.briefing()).toMatchObject({
      logbook: [{ id: claim.id }],
      anytime: 0,
      sources: [{ problems: [] }],
    });
    for (let changes = 0; changes < 4; changes++) await undo(vault.app);
    expect(vault.read(path)).toBe(text);
  },
);

test('no word is written that would tell the tool more than was meant', async () => {
  const card = 'backlog/tasks/task-1 - Gate.md';
  const vault = makeVault({
    'backlog/config.yml': 'statuses: [To Do, Review, Done]',
    [card]: front('id: task-1', 'title: Gate', 'status: To Do'),
    'tasks/roof.md': `${front('state: todo')}# Roof\n`,
  });
  await act(vault, 'priority', 'Roof', { level: 'highest' });
  expect(vault.read('tasks/roof.md')).toContain('priority: high\n');
  await act(vault, 'wait', 'Gate');
  expect(vault.read(card)).toMatch(/status: To Do\n[^]*waiting/);
});

test("TaskNotes' own property, field names and statuses apply", async () => {
  const vault = makeVault({
    ...plugin('tasknotes', {
      taskIdentificationMethod: 'property',
      taskPropertyName: 'isTask',
      taskPropertyValue: 'true',
      fieldMapping: { due: 'deadline' },
      customStatuses: [
        { value: 'todo' },
        { value: 'hold' },
        { value: 'fertig', isCompleted: true },
      ],
    }),
    'Inbox/A.md': front(
      'isTask: true',
      'status: todo',
      `deadline: ${DAY}T17:00`,
      'timeEstimate: 30',
      'projects: ["[[Projects/Shed|the shed]]"]',
    ),
    'B.md': front(
      'isTask: true',
      'status: todo',
      `deadline: ${DAY}`,
      'blockedBy: [{ uid: "[[A]]" }]',
    ),
    'C.md': front('isTask: true', 'status: hold'),
    'D.md': front('tags: [task]', `deadline: ${DAY}`),
  });
  expect(await vault.briefing()).toMatchObject({
    today: [{ title: 'A', minutes: 30, project: 'Shed' }],
    inbox: [],
    omitted: [{ reason: 'blocked' }],
  });
  expect(titles((await find(vault.app, 'is:waiting', { limit: 9 })).tasks)).toEqual(['C']);
  await act(vault, 'postpone', 'A', { when: 'friday' });
  expect(vault.read('Inbox/A.md')).toMatch(
    /deadline: 2026-05-13T17:00\n[^]*scheduled: 2026-05-15\n/,
  );
  await act(vault, 'edit', 'A', { due: 'friday' });
  expect(vault.read('Inbox/A.md')).toContain('deadline: 2026-05-15T17:00');
  await expect(act(vault, 'cancel', 'A')).rejects.toThrow(/no status/);
});

test.each(['.inf', '-5', 'soon'])('an estimate of %s is no estimate', async (estimate) => {
  const vault = makeVault({
    ...TASKNOTES,
    'A.md': front('tags: [task]', 'status: open', `due: ${DAY}`, `timeEstimate: ${estimate}`),
  });
  const [{ title, minutes }] = (await vault.briefing()).today;
  expect([title, minutes]).toEqual(['A', undefined]);
});

test('finishing a repeating task file completes one instance, once, and reopening takes it back', async () => {
  const vault = makeVault({
    ...TASKNOTES,
    'Bins.md': front(
      'tags: [task]',
      'status: open',
      'scheduled: 2026-05-11T08:00',
      'recurrence: DTSTART:20260504;FREQ=WEEKLY',
    ),
  });
  const id = await vault.idOf('Bins');
  await setStatus(vault.app, id, 'done');
  expect(vault.read('Bins.md')).toMatch(
    /status: open\nscheduled: 2026-05-18T08:00\n.*\ncomplete_instances: \[2026-05-11\]/,
  );
  expect(await vault.briefing()).toMatchObject({
    today: [],
    logbook: [{ id }],
    upcoming: [{ scheduled: '2026-05-18' }],
  });
  expect((await setStatus(vault.app, id, 'done')).changed).toBe(false);
  await setStatus(vault.app, id, 'open');
  expect(await vault.briefing()).toMatchObject({ today: [{ id }], logbook: [] });
});

test("an agent's queue hands out neither what waits, nor what is blocked, nor a task's steps", async () => {
  const task = (name, ...rows) => ({
    [`tasks/${name}.md`]: `${front(...rows)}# ${name}\n- [ ] Step\n`,
  });
  const vault = makeVault({
    ...task('a', 'state: todo'),
    ...task('b', 'state: todo', 'requires: [a]'),
    ...task('c', 'state: ready_for_review'),
    ...task('d', 'state: expired'),
  });
  const take = async () =>
    titles((await claimNext(vault.app, 'me', 60, 9, 'path:tasks/')).suggestions);
  expect([await take(), await take()]).toEqual([['a'], []]);
  await act(vault, 'done', 'a');
  expect(await take()).toEqual(['b']);
});

test.each([
  [front('state: [todo'), /does not parse/],
  [front('state: pondering'), /"pondering" is not a status/],
  [front('state: todo', 'due: soon'), /not a date/],
])('%j is a problem with a path', async (text, cause) =>
  expect(await makeVault({ 'tasks/a.md': text }).problems()).toMatchObject([
    { path: 'tasks/a.md', message: expect.stringMatching(cause) },
  ]),
);

test.each([
  [
    ['tags:', '  - task', '  # Where', '  - "#Shed"', '  - 2026 # season', '  - area: garden'],
    ['tags:', '  - task', '  # Where', '  - 2026 # season', '  - area: garden', '  - home'],
  ],
  [
    ["tags: [ 'task', shed, {area: garden} ] # mine"],
    ["tags: [ 'task', {area: garden}, home ] # mine"],
  ],
  [['tags: "task" # mine'], ['tags: ["task", home] # mine']],
  [["tags: 'task, shed'"], ["tags: 'task, home'"]],
])('a tag is one entry of %j', async (before, after) => {
  const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const vault = makeVault({ ...TASKNOTES, 'A.md': saved(front(...before, 'status: open')) });
  await act(vault, 'edit', 'A', { tag: 'home', untag: 'shed' });
  expect(vault.read('A.md')).toBe(
    saved(front(...after, 'status: open', `dateModified: ${DAY}T10:00:00.000+00:00`)),
  );
  expect((await act(vault, 'edit', 'A', { tag: 'Home' })).changed).toBe(false);
});
