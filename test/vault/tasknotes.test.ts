// TaskNotes' own model reads back what Freshlist wrote, and says what the plugin would have written.
import {
  addDTSTARTToRecurrenceRule,
  buildMaterializedOccurrenceCompletePlan,
  getNextUncompletedOccurrence,
  parseTaskDocument,
  updateToNextScheduledOccurrence,
  validateTask,
} from '@tasknotes/model';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { undo } from '../../src/changes/undo';
import { claimNext } from '../support/claims';
import { act, setStatus } from '../support/actions';
import { DAY, makeVault, note, NOW, plugin } from '../support/vault';

const BINS = 'Tasks/Bins.md';
const MONDAYS = 'recurrence: DTSTART:20260504;FREQ=WEEKLY';
const taskNote = (...rows) =>
  note('---', 'tags: [task]', 'status: open', 'dateCreated: 2026-04-06', ...rows, '---');
const withTasks = (files, settings = {}) =>
  makeVault({ ...plugin('tasknotes', settings), ...files });
const readBack = (vault, path = BINS) =>
  parseTaskDocument(vault.read(path), { path, storeTitleInFilename: true }).task;
const paths = (tasks) => tasks.map(({ path }) => path);

test.each([
  ['is left behind', ['scheduled: 2026-05-11', 'due: 2026-05-12T17:00'], false, '2026-05-19T17:00'],
  ['is far ahead', ['scheduled: 2026-05-11', 'due: 2026-06-30'], false, '2026-06-30'],
  ['falls on the next day', ['scheduled: 2026-05-11', 'due: 2026-05-18'], false, '2026-05-18'],
  ['always moves', ['scheduled: 2026-05-11', 'due: 2026-06-30'], true, '2026-07-07'],
  ['is weeks old', ['scheduled: 2026-05-04T08:00', 'due: 2026-05-06'], false, '2026-05-20'],
])('a deadline that %s ends up where TaskNotes puts it', async (_, rows, movesDue, due) => {
  const vault = withTasks(
    { [BINS]: taskNote(MONDAYS, ...rows) },
    { maintainDueDateOffsetInRecurring: movesDue },
  );
  const before = readBack(vault);
  const { task } = await act(vault, 'done', 'Bins');
  const after = readBack(vault);
  const next = updateToNextScheduledOccurrence(
    { ...before, complete_instances: after.complete_instances },
    movesDue,
    { today: DAY },
  );
  expect(after).toMatchObject({ status: 'open', scheduled: next.scheduled, due });
  expect(next.due ?? before.due).toBe(due);
  expect(validateTask(after).issues.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(await vault.briefing()).toMatchObject({ today: [], logbook: [{ id: task.id }] });

  await setStatus(vault.app, task.id, 'open');
  expect(readBack(vault)).toMatchObject({ ...before, complete_instances: [] });
});

test.each([
  ['later', MONDAYS, ['scheduled: 2026-05-11'], 'friday', '2026-05-11', '2026-05-18'],
  ['past the next', MONDAYS, ['scheduled: 2026-05-11'], '2026-05-20', '2026-05-18', '2026-05-25'],
  [
    'earlier',
    MONDAYS,
    ['scheduled: 2026-05-18', 'complete_instances: [2026-05-04, 2026-05-11]'],
    'today',
    '2026-05-18',
    '2026-05-25',
  ],
  [
    'with no start to its rule',
    'recurrence: FREQ=WEEKLY',
    ['scheduled: 2026-05-11'],
    'friday',
    '2026-05-11',
    '2026-05-18',
  ],
])(
  "an instance that was moved %s is recorded under the rule's own day",
  async (_, rule, rows, when, day, next) => {
    const vault = withTasks({ [BINS]: taskNote(rule, ...rows) });
    const postponed = await act(vault, 'postpone', 'Bins', { when });
    await setStatus(vault.app, postponed.task.id, 'done');
    const after = readBack(vault);
    expect([after.complete_instances.at(-1), after.scheduled]).toEqual([day, next]);
    expect(getNextUncompletedOccurrence(after, { today: day })).toEqual(new Date(next));
    expect((await vault.briefing()).logbook).toMatchObject([{ title: 'Bins' }]);
  },
);

test.each([
  ['scheduled', '2026-05-18', '2026-05-19'],
  ['completion', '2026-05-20', '2026-05-20'],
])(
  'counted from %s, a postponement leaves neither this deadline nor the next astray',
  async (anchor, scheduled, due) => {
    const vault = withTasks({
      [BINS]: taskNote(
        MONDAYS,
        `recurrence_anchor: ${anchor}`,
        'scheduled: 2026-05-11',
        'due: 2026-05-12',
      ),
    });
    await act(vault, 'postpone', 'Bins', { when: 'friday' });
    expect(readBack(vault)).toMatchObject({ scheduled: '2026-05-15', due: '2026-05-12' });
    await act(vault, 'done', 'Bins');
    expect(readBack(vault)).toMatchObject({ scheduled, due });
  },
);

test.each([[['scheduled: 2026-05-11']], [['scheduled: 2026-05-11T08:30:00']], [[]]])(
  'with %j, a rule is given the start that TaskNotes gives it',
  async (rows) => {
    const vault = withTasks({ [BINS]: taskNote('recurrence: FREQ=WEEKLY;INTERVAL=1', ...rows) });
    const recurrence = addDTSTARTToRecurrenceRule(readBack(vault));
    await act(vault, 'done', 'Bins');
    expect(readBack(vault)).toMatchObject({ recurrence, complete_instances: ['2026-05-11'] });
  },
);

test('the last instance of a rule finishes the task, and reopens it', async () => {
  const vault = withTasks({
    [BINS]: taskNote(`${MONDAYS};COUNT=2`, `scheduled: ${DAY}`, 'skipped_instances: [2026-05-04]'),
  });
  const { task, notices } = await act(vault, 'done', 'Bins');
  expect(notices).toEqual([expect.stringMatching(/rule has ended/)]);
  expect(readBack(vault)).toMatchObject({ status: 'done', complete_instances: ['2026-05-11'] });
  await setStatus(vault.app, task.id, 'open');
  expect(readBack(vault)).toMatchObject({ status: 'open', scheduled: DAY, complete_instances: [] });
});

test("a change is stamped in the user's time zone, under the plugin's own key", async () => {
  const vault = withTasks(
    {
      '.freshlist/config.json': { timeZone: 'America/St_Johns' },
      [BINS]: taskNote('priority: low', 'touched: 2026-04-06T08:00:00Z # mine'),
    },
    { fieldMapping: { dateModified: 'touched' } },
  );
  expect((await act(vault, 'priority', 'Bins', { level: 'low' })).changed).toBe(false);
  await act(vault, 'priority', 'Bins', { level: 'high' });
  expect(vault.read(BINS)).toContain(`touched: ${DAY}T07:30:00.000-02:30 # mine\n`);
});

const OWN = 'Tasks/Bins 2.md';
const withOccurrence = (parent, link = '[[Tasks/Bins]]', ...more) =>
  withTasks({
    [BINS]: taskNote(MONDAYS, 'scheduled: 2026-05-11', 'due: 2026-05-12', ...parent),
    [OWN]: taskNote(
      'title: Bins',
      `recurrence_parent: "${link}"`,
      'occurrence_date: 2026-05-11',
      'scheduled: 2026-05-11',
      ...more,
    ),
  });

test.each([
  ['[[Tasks/Bins]]', 'scheduled'],
  ['[[bins|the bins]]', 'scheduled'],
  ['[Bins](../Tasks/Bins.md)', 'completion'],
])(
  'an occurrence note with %s stands for its parent, and advances it from %s',
  async (link, anchor) => {
    const vault = withOccurrence([`recurrence_anchor: ${anchor}`], link);
    const texts = [vault.read(BINS), vault.read(OWN)];
    const { updatedParentTask, updatedOccurrenceTask } = buildMaterializedOccurrenceCompletePlan({
      occurrenceTask: readBack(vault, OWN),
      parentTask: readBack(vault),
      completedStatus: 'done',
      completionDate: DAY,
      currentTimestamp: NOW.replace('Z', '.000+00:00'),
      maintainDueDateOffsetInRecurring: false,
    });
    const { today, omitted } = await vault.briefing();
    expect([paths(today), omitted]).toMatchObject([[OWN], [{ reason: 'superseded' }]]);

    await setStatus(vault.app, today[0].id, 'done');
    expect({ skipped_instances: [], ...readBack(vault) }).toEqual(updatedParentTask);
    expect(readBack(vault, OWN)).toEqual(updatedOccurrenceTask);
    const after = await vault.briefing();
    expect([after.today, after.logbook, after.upcoming].map(paths)).toEqual([[], [OWN], [BINS]]);

    await undo(vault.app);
    expect([vault.read(BINS), vault.read(OWN)]).toEqual(texts);
    await setStatus(vault.app, today[0].id, 'done');
    await setStatus(vault.app, today[0].id, 'open');
    expect(readBack(vault).complete_instances).toEqual([]);
    expect(paths((await vault.briefing()).today)).toEqual([OWN]);
  },
);

test.each(['the parent', 'both'])(
  'finishing %s finishes the instance once, in both notes',
  async (which) => {
    const vault = withOccurrence([]);
    // The parent's id is one that was listed before the instance got its note.
    const ids = [await withTasks({ [BINS]: vault.read(BINS) }).idOf('Bins')];
    if (which === 'both') ids.push(await vault.idOf('Bins'));
    await setStatus(vault.app, ids.join(), 'done');
    expect(readBack(vault)).toMatchObject({
      scheduled: '2026-05-18',
      complete_instances: ['2026-05-11'],
    });
    expect(readBack(vault, OWN).status).toBe('done');
    expect(await vault.briefing()).toMatchObject({ today: [], logbook: [{ path: OWN }] });
  },
);

test('a postponed occurrence note takes its parent out of Today, and a cancelled one is skipped', async () => {
  const vault = withOccurrence([]);
  const customStatuses = [
    { value: 'open' },
    { value: 'dropped' },
    { value: 'done', isCompleted: true },
  ];
  vault.write(plugin('tasknotes', { customStatuses }));
  const { task } = await act(vault, 'postpone', 'Bins', { when: 'friday' });
  const { today, upcoming } = await vault.briefing();
  expect([today, upcoming].map(paths)).toEqual([[], [OWN]]);
  await setStatus(vault.app, task.id, 'cancelled');
  expect(readBack(vault)).toMatchObject({
    scheduled: '2026-05-18',
    skipped_instances: ['2026-05-11'],
  });
});

test('an occurrence note whose parent has gone is finished alone, and says so', async () => {
  const vault = withOccurrence([], '[[Elsewhere/Bins]]');
  const { id } = (await vault.briefing()).today.find(({ path }) => path === OWN);
  expect((await setStatus(vault.app, id, 'done')).notices).toEqual([
    expect.stringMatching(/not found/),
  ]);
  expect(readBack(vault).complete_instances).toBeUndefined();
});

test('a rewording that changes only the name can be undone', async () => {
  const text = taskNote('dateModified: 2026-05-13T10:00:00.000+00:00');
  const vault = withTasks({ [BINS]: text, '.freshlist/config.json': { timeZone: 'UTC' } });
  await act(vault, 'edit', 'Bins', { title: 'Rubbish' });
  expect(vault.read('Tasks/Rubbish.md')).toBe(text);
  await undo(vault.app);
  expect(vault.read(BINS)).toBe(text);
});

test('rewording renames the note, and its links, its claim and its old id follow', async () => {
  const files = {
    [BINS]: `${taskNote('title: Old bins', `scheduled: ${DAY}`)}- [ ] Step\n`,
    'Tasks/Sweep.md': taskNote('blockedBy: [{ uid: "[[Bins]]" }]', `scheduled: ${DAY}`),
  };
  const vault = withTasks(files);
  const { claim } = await claimNext(vault.app, 'me', 60, 1, '');
  const { task } = await act(vault, 'edit', 'Old bins', { title: 'Take out glass', tag: 'home' });
  const path = 'Tasks/Take out glass.md';
  expect(task).toMatchObject({ path, title: 'Take out glass' });
  expect(readdirSync(vault.file('Tasks')).sort()).toEqual(['Sweep.md', 'Take out glass.md']);
  expect(vault.read(path)).not.toContain('title');
  expect(readBack(vault, path)).toMatchObject({ title: task.title, tags: ['task', 'home'] });
  expect(readBack(vault, 'Tasks/Sweep.md').blockedBy).toMatchObject([{ uid: 'Take out glass' }]);
  expect((await claimNext(vault.app, 'you', 60, 1, '')).claim).toBeNull();

  expect((await setStatus(vault.app, claim.id, 'done')).task.id).toBe(task.id);
  await undo(vault.app);
  await undo(vault.app);
  expect(readdirSync(vault.file('Tasks')).sort()).toEqual(['Bins.md', 'Sweep.md']);
  for (const [each, text] of Object.entries(files)) expect(vault.read(each)).toBe(text);
});

test.each([
  ['Bins: glass/tins?', 'Bins glasstins'],
  ['../.hidden', 'hidden'],
  ['sweep', 'sweep (2)'],
  ['Tidy the archive', 'Tidy the archive (2)'],
  ['NUL', 'Task NUL'],
  ['é'.repeat(150), 'é'.repeat(100)],
])('the title %j, which no name can hold, is kept in %j', async (title, name) => {
  const vault = withTasks({ [BINS]: taskNote(`scheduled: ${DAY}`), 'Tasks/Sweep.md': 'Mine.\n' });
  await act(vault, 'edit', 'Bins', { title });
  const path = `Tasks/${name}.md`;
  expect(readBack(vault, path).title).toBe(title);
  expect((await vault.briefing()).today).toMatchObject([{ path, title }]);
  expect(vault.read('Tasks/Sweep.md')).toBe('Mine.\n');
});

test('a title that differs only in case is kept, on any disk', async () => {
  const vault = withTasks({ [BINS]: taskNote() });
  const { task } = await act(vault, 'edit', 'Bins', { title: 'BINS' });
  expect(readdirSync(vault.file('Tasks'))).toHaveLength(1);
  expect(readBack(vault, task.path).title).toBe('BINS');
});
