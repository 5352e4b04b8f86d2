import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { withGitHub } from '../support/hub-vault';
import { leaveJournal } from '../support/journal';
import { connect, serve } from '../support/mcp';
import { outcomeOf } from '../support/outcome';
import { DAY, makeVault, note, titles, TODAY } from '../support/vault';

test('it offers every tool, each described and marked as reading or writing', async () => {
  const { tools } = await (await connect({})).client.listTools();
  const named = (readOnly) =>
    tools
      .filter(({ annotations }) => annotations.readOnlyHint === readOnly)
      .map(({ name }) => name)
      .sort()
      .join(' ');
  expect(named(true)).toBe(
    'daily_review daily_review_status find_project find_tasks get_activity get_agenda get_inbox get_logbook get_task get_today next_action read_handoff read_note',
  );
  expect(named(false)).toBe(
    'add_task capture complete_task edit_note log_work postpone_task release_claim renew_claim retry_task suggest_next undo update_project update_task write_handoff',
  );
  expect(JSON.stringify(tools).length).toBeLessThan(19_000);
  const described = tools.flatMap((tool) => [
    tool,
    ...Object.values(tool.inputSchema.properties ?? {}),
  ]);
  expect(described.filter(({ description }) => !description)).toEqual([]);
});

test('a note or setting that changes between two calls shows in the second', async () => {
  const { vault, call, raw } = await connect({ [TODAY]: note('- [ ] A', '- [ ] B', '- [>] C') });
  expect(await call('get_today', { limit: 1 })).toMatchObject({
    tasks: [{ title: 'A' }],
    total: 2,
    truncated: true,
    omitted: { moved: 1 },
    sources: [{ state: 'fresh' }],
  });
  vault.write({ [TODAY]: note('- [x] A', '- [ ] B', '- [>] C') });
  expect(titles((await call('get_today')).tasks)).toEqual(['B']);
  vault.write({ '.freshlist/config.json': { carryOverDays: 'x' } });
  expect(await raw('get_logbook')).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('carryOverDays') }],
  });
  vault.write({ '.freshlist/config.json': {} });
  expect(titles((await call('get_logbook')).tasks)).toEqual(['A']);
});

test('an agent adds, claims, renews, postpones, finishes and hands off', async () => {
  const { vault, call } = await connect({ [TODAY]: '' });
  const [{ task: first }, { task: second }] = [
    await call('add_task', { text: 'First', due: 'today' }),
    await call('add_task', { text: 'Second' }),
  ];
  expect((await call('suggest_next', { claim: 'me' })).claim).toMatchObject({
    id: first.id,
    owner: 'me',
  });
  expect((await call('renew_claim', { id: first.id, owner: 'me' })).claims).toHaveLength(1);
  expect((await call('release_claim', { id: first.id, owner: 'me' })).released.id).toBe(first.id);
  await Promise.all([
    call('complete_task', { id: first.id }),
    call('postpone_task', { id: second.id, when: 'tomorrow' }),
  ]);
  expect(vault.read()).toBe(
    note('## Tasks', `- [x] First 📅 ${DAY} ✅ ${DAY}`, '- [ ] Second ⏳ 2026-05-14'),
  );
  await call('write_handoff', { text: 'Stopped here' });
  expect((await call('read_handoff')).entries).toMatchObject([{ text: 'Stopped here' }]);
});

test('bad arguments are tool errors, and the server lives on', async () => {
  const { raw, call } = await connect({});
  for (const [name, args] of [
    ['get_today', { limit: -1 }],
    ['capture', {}],
    ['capture', { content: 'x'.repeat(8193) }],
    ['complete_task', { id: 'nothing' }],
    ['find_project', { updated_since: 'May' }],
  ]) {
    expect((await raw(name, args)).isError, name).toBe(true);
  }
  expect((await call('get_inbox')).tasks).toEqual([]);
});

test('bodies come inline, and are cut between characters only past 128 KiB', async () => {
  const { vault, call } = await connect({
    [TODAY]: 'é'.repeat(65536),
    'Daily/2026-05-11.md': 'Plain',
    'Daily/2026-05-11 Weekly.md': `a${'é'.repeat(65536)}`,
    'Daily/2026-05-14.md': 'Ahead',
    'Inbox/Idea.md': '',
  });
  const bodies = {
    previousDailyNotePath: 'Daily/2026-05-11 Weekly.md',
    dailyNoteBody: { content: 'é'.repeat(65536), truncated: false, totalBytes: 131072 },
    previousDailyNoteBody: {
      content: `a${'é'.repeat(65535)}`,
      truncated: true,
      totalBytes: 131073,
    },
  };
  expect(await call('daily_review')).toMatchObject(bodies);
  expect(
    await call('daily_review_status', { include_body: true, include_previous_body: true }),
  ).toMatchObject({
    ...bodies,
    dailyNoteExists: true,
    inboxItemCount: 1,
    inboxItems: [{ name: 'Idea', path: 'Inbox/Idea.md' }],
    endOfDayChecks: [],
  });
  expect(await call('daily_review_status')).not.toHaveProperty('dailyNoteBody');
  vault.write({ [TODAY]: Buffer.alloc(9 << 20) });
  expect(await call('daily_review_status', { include_body: true })).toMatchObject({
    dailyNoteExists: true,
    dailyNoteBody: { error: expect.stringContaining('8 MiB') },
  });
});

test("para-vault-mcp's project tools keep their contract, and read only the projects", async () => {
  const project = (...fields) => note('---', ...fields, '---', '- [x] Begun', '- [ ] Go on');
  const { vault, call, text, raw } = await connect({
    '1-Projects/apple/_project.md': project(
      'status: Active',
      'area: "[[Areas/Home|House]]"',
      'updated: 2026-05-01 09:00',
      'last-reviewed: 2026-05-02',
      'tags: [Fruit]',
      'next-action: Pick → waiting on ladder',
    ),
    '1-Projects/Zoo/_project.md': project(
      'area: [[House]]',
      'updated: 2026-05-10',
      'due: 2026-00-01',
    ),
    '1-Projects/Bad/_project.md': project('a: [unclosed'),
  });
  mkdirSync(vault.file('1-Projects/Bare'));
  symlinkSync('nowhere', vault.file('Elsewhere.md'));
  const names = async (args) =>
    (await call('find_project', args)).map(({ name }) => name).join(' ');

  expect(await call('find_project')).toEqual([
    {
      name: 'Bad',
      path: vault.file('1-Projects/Bad'),
      hasProjectFile: true,
      tags: [],
      frontmatterError: expect.any(String),
      drift: [expect.objectContaining({ kind: 'unreadable' })],
    },
    { name: 'Bare', path: vault.file('1-Projects/Bare'), hasProjectFile: false, tags: [] },
    expect.objectContaining({
      name: 'Zoo',
      area: 'House',
      dateErrors: [{ field: 'due', value: '2026-00-01' }],
    }),
    expect.objectContaining({
      name: 'apple',
      updated: '2026-05-01',
      last_reviewed: '2026-05-02',
      daysSinceUpdate: 12,
      nextAction: 'Pick → waiting on ladder',
    }),
  ]);
  expect(
    await Promise.all(
      [
        { query: 'BA' },
        { query: '#fruit' },
        { status: 'active' },
        { area: 'house' },
        { stale_days: 12 },
        { updated_since: '2026-05-10' },
      ].map(names),
    ),
  ).toEqual(['Bad Bare', 'apple', 'apple', 'Zoo apple', 'apple', 'Zoo']);
  expect([
    await names({ sort: 'updated' }),
    await names({ sort: 'updated', order: 'desc', limit: 3 }),
  ]).toEqual(['apple Zoo Bad Bare', 'Zoo apple Bad']);
  expect((await raw('find_project', { limit: 1 }))._meta.freshlist).toMatchObject({
    total: 4,
    sources: [{ problems: [] }],
  });

  expect((await call('next_action')).map(({ nextAction }) => nextAction)).toEqual([
    'Go on',
    null,
    'Go on',
    'Pick',
  ]);
  expect(await call('next_action', { project: 'APP' })).toEqual({
    name: 'apple',
    nextAction: 'Pick',
  });
  expect(await text('next_action', { project: 'pear' })).toBe('Project not found: pear');
});

test('capture and log_work follow the PARA conventions', async () => {
  const { vault, text } = await connect({
    '_system/PARA-conventions.md': note(
      '---',
      'daily-notes-folder: Days',
      'capture-section: Jots',
      '---',
    ),
  });
  await text('capture', { content: '- First' });
  await text('capture', { content: 'Second' });
  expect(await text('log_work', { content: 'Worked' })).toContain(`Days/${DAY}.md`);
  expect(vault.read(`Days/${DAY}.md`)).toBe(
    note('## Jots', '- Second', '- First', '', '## Work Log', '- Worked'),
  );
});

test('a call that is running when the input ends is still answered', async () => {
  const { hub, vault } = await withGitHub(1);
  hub.intercept = () => sleep(200);
  const messages = [
    {
      id: 1,
      method: 'initialize',
      params: {
        protocolVersion: '2025-06-18',
        capabilities: {},
        clientInfo: { name: 'pipe', version: '1' },
      },
    },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'get_inbox', arguments: {} } },
  ];
  const input = note(...messages.map((message) => JSON.stringify({ jsonrpc: '2.0', ...message })));
  expect(await outcomeOf(vault.start(['mcp']), input)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Bug 1'),
  });
});

test('a revision guards a write, and a connection undoes only its own changes', async () => {
  const { vault, call, raw } = await connect({ [TODAY]: note('- [ ] A', '- [ ] B') });
  const [a, b] = (await call('get_today')).tasks;
  expect(await raw('complete_task', { id: a.id, if_revision: b.revision })).toMatchObject({
    isError: true,
  });
  await call('complete_task', { id: a.id, if_revision: a.revision });
  await vault.json('cancel', b.id);
  await call('undo');
  expect(await raw('undo')).toMatchObject({ isError: true });
  expect(vault.read()).toMatch(/^- \[ \] A\n- \[-\] B/);
});

test('a read-only server lists no tool that writes, claims nothing, and leaves a journal alone', async () => {
  const { vault, client, call } = await connect({ [TODAY]: '- [ ] A\n' }, '--read-only');
  const { tools } = await client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  expect((await call('suggest_next', { claim: 'me' })).notices).toEqual([
    expect.stringContaining('"claim"'),
  ]);
  expect(await vault.app.claims.list()).toEqual([]);

  leaveJournal(vault, { [TODAY]: ['Old\n', vault.read()], 'B.md': ['Old\n', 'New\n'] });
  expect((await call('get_today')).sources[0].problems).toMatchObject([
    { message: expect.stringContaining('read-only') },
  ]);
  expect(vault.read()).toBe('- [ ] A\n');
});

test('without a vault, the tools that need one are not listed', async () => {
  const { client } = await serve((await withGitHub(1)).vault, '--no-vault');
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toContain('suggest_next');
  expect(names.filter((name) => /note|project|handoff|add_|capture|log_/.test(name))).toEqual([]);
});

test('a read names an unknown argument in any shape of result, and null is absent', async () => {
  const { raw } = await connect({ 'Projects/P.md': '' });
  for (const [name, args] of [
    ['get_today', { limit: null }],
    ['find_project', { sort: null }],
    ['next_action', { project: 'Missing' }],
    ['suggest_next', { claim: null }],
  ]) {
    const { content, isError } = await raw(name, { ...args, colour: 'red' });
    expect([isError, content.at(-1).text]).toEqual([
      undefined,
      expect.stringMatching(/Ignored \\?"colour/),
    ]);
  }
});

test('every tool that writes refuses an unknown argument, and names the valid ones', async () => {
  const { vault, client, raw, call } = await connect({ [TODAY]: '- [ ] A\n' });
  const { tools } = await client.listTools();
  const id = await vault.idOf('A');
  const values = { id, text: 'B', content: 'B', when: 'friday', claim: 'agent', status: 'done' };
  const writers = tools.filter(({ annotations }) => !annotations.readOnlyHint);
  expect(writers.map(({ name }) => name)).toContain('add_task');
  for (const { name, inputSchema } of writers) {
    const valid = Object.keys(inputSchema.properties);
    const args = Object.fromEntries(valid.map((key) => [key, values[key] ?? null]));
    expect(await raw(name, { ...args, colour: 'red' })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(`not take "colour".*${valid.join('.*')}`) }],
    });
  }
  expect([vault.read(), (await call('get_activity')).events]).toEqual(['- [ ] A\n', []]);
  expect(await call('add_task', { text: 'B', colour: null })).toMatchObject({ changed: true });
});

test('read_note gives only the notes that Freshlist reads', async () => {
  const files = {
    'Attic/A.md': 'x',
    '.hidden/A.md': 'x',
    '../Outside.md': 'x',
    'Templates/A.md': 'x',
    'Keys.txt': 'x',
  };
  const { vault, call, raw } = await connect({
    ...files,
    'Area/Note.md': 'Text',
    '.freshlist/config.json': { exclude: ['Attic/**'] },
  });
  symlinkSync(vault.file('Attic/A.md'), vault.file('Link.md'));
  expect(await call('read_note', { path: 'area/note' })).toMatchObject({
    path: 'Area/Note.md',
    content: 'Text',
    truncated: false,
  });
  for (const path of [...Object.keys(files), 'Link.md', vault.file('../Outside.md')])
    expect((await raw('read_note', { path })).isError, path).toBe(true);
});

test('a limit cuts the review, which says by how much', async () => {
  const { call } = await connect({ [TODAY]: note('- [ ] A', '- [ ] B', '- [x] C') });
  expect(await call('daily_review', { limit: 1 })).toMatchObject({
    open: { length: 1 },
    cut: { open: 2 },
  });
});

test('a thousand calls at once are answered in a small heap, each from a read that began after it', async () => {
  const notes = Array.from({ length: 1000 }, (_, index) => [
    `Notes/${index}.md`,
    `- [ ] Job ${index} 📅 ${DAY}\n`,
  ]);
  const vault = makeVault(Object.fromEntries(notes), {
    env: { NODE_OPTIONS: '--max-old-space-size=256' },
  });
  const { call } = await serve(vault);
  const early = Array.from({ length: 999 }, (_, index) =>
    call(...(index % 2 ? ['get_today', { limit: 1 + index }] : ['suggest_next'])),
  );
  await early[0];
  vault.write({ [TODAY]: '- [ ] Latest\n' });
  expect(titles((await call('get_today', { limit: 2 })).tasks)[0]).toBe('Latest');
  const reads = new Set((await Promise.all(early)).map(({ sources }) => sources[0].readAt));
  expect(reads.size).toBeLessThan(500);
});

test("a running server follows a project's note as it comes, is renamed and is excluded", async () => {
  const withAction = (action) => note('---', `next-action: ${action}`, '---');
  const { vault, call } = await connect({ 'Projects/Shed/Shed.md': withAction('Saw') });
  const action = async () => (await call('next_action', { project: 'Shed' })).nextAction;
  expect(await action()).toBe('Saw');
  vault.write({ 'Projects/Shed/_project.md': withAction('Paint') });
  expect([await action(), await action()]).toEqual(['Paint', 'Paint']);
  vault.write({ '.freshlist/config.json': { exclude: ['**/_project.md'] } });
  expect(await action()).toBe('Saw');
  vault.write({ '.freshlist/config.json': {} });
  renameSync(vault.file('Projects/Shed/_project.md'), vault.file('Projects/Shed/Old.md'));
  expect(await action()).toBe('Saw');
});
