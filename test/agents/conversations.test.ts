import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Conversation } from '../../src/agents/memory/conversation';
import { leaveTicket } from '../../src/agents/memory/tickets';
import { textsIn } from '../../src/disk/records';
import { UnsavedList } from '../../src/disk/unsaved';
import { chat, serve } from '../support/calls';
import { makeAgent } from '../support/guard';
import { makeVault, note, PAST_ANY_CLOCK_MS, TODAY } from '../support/vault';

const readFolder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => fs.readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join();

test('each chat is told once and undoes its own change, also through another server', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Offer', '- [ ] Oil', '- [ ] Sand') });
  const call = serve(vault);
  const [offer, oil, sand] = (await call('get_today', {}, chat('a'))).tasks;
  await call('get_today', {}, { threadId: 'b' });
  vault.write({ [TODAY]: vault.read().replace('[ ] Offer', '[-] Offer') });
  const told = [{ id: offer.id, title: 'Offer', now: 'cancelled' }];
  expect((await call('complete_task', { id: oil.id }, chat('a'))).outdated).toEqual(told);
  const restarted = serve(vault);
  expect((await restarted('get_inbox', {}, chat('a'))).outdated).toEqual([]);
  expect((await restarted('get_inbox', {}, { threadId: 'b' })).outdated).toHaveLength(2);
  expect((await call('complete_task', { id: sand.id }, { threadId: 'b' })).outdated).toEqual([]);
  await restarted('undo', {}, chat('a'));
  expect(vault.read()).toMatch(/\[ \] Oil\n- \[x\] Sand/);
  expect(readFolder(join(vault.stateFolder, 'conversations'))).not.toMatch(/Offer|Oil|Sand/);
});

test.each([
  ['its id', 'use-1', { 'claudecode/toolUseId': 'use-1' }],
  ['its arguments', undefined, undefined],
])('a ticket names the conversation of a call by %s, once', async (_, id, meta) => {
  const vault = makeVault({ [TODAY]: '- [ ] A\n' });
  const call = serve(vault);
  await call('get_today', {}, chat('one'));
  const input = { limit: 5, wait_for_previous: true, filter: 'none' };
  const event = { conversation: 'one', call: { id, ownTool: 'find_tasks', input } };
  const ask = async () => (await call('find_tasks', { filter: 'none', limit: 5 }, meta)).outdated;
  leaveTicket(vault.stateFolder, event as never);
  vault.write({ [TODAY]: '- [ ] A ⏫\n' });
  expect(await ask()).toHaveLength(1);
  vault.write({ [TODAY]: '- [x] A\n' });
  expect(await ask()).toEqual([]);
});

test("a long note's pages add up to a whole read", async () => {
  const rows = Array.from({ length: 2000 }, (_, n) => `${n} ${'word '.repeat(19)}`);
  const vault = makeVault({ 'Log.md': note(...rows) });
  const [call, agent] = [serve(vault), makeAgent(vault)];
  const { nextOffset: offset } = await call('read_note', { path: 'Log' }, chat('one'));
  expect((await agent.write('Log.md', 'Short\n')).refusal).toContain('not read');
  await call('read_note', { path: 'Log', offset }, chat('one'));
  expect(await agent.write('Log.md', 'Short\n')).toEqual({});
});

test('a cancelled task is finished at the first asking only if it was shown as cancelled', async () => {
  const vault = makeVault({ [TODAY]: note('- [-] A', '- [-] B') });
  const call = serve(vault);
  const [a, b] = (await call('get_logbook', {}, chat('shown'))).tasks;
  expect((await call('complete_task', { id: a.id }, chat('shown'))).isError).toBeUndefined();
  const ask = () => call('complete_task', { id: b.id }, chat('other'));
  expect(await ask()).toMatchObject({ isError: true, text: expect.stringContaining('cancelled') });
  expect((await ask()).changed).toBe(true);
});

test('a task whose notes have changed can be postponed, and is not finished unseen', async () => {
  const tasks = (text) => note('- [ ] A', `  - ${text}`, '- [ ] B', `  - ${text}`);
  const vault = makeVault({ [TODAY]: tasks('go ahead') });
  const call = serve(vault);
  const [a, b] = (await call('get_today')).tasks;
  vault.write({ [TODAY]: tasks('not before Thursday') });
  expect((await call('postpone_task', { id: b.id, when: 'tomorrow' })).changed).toBe(true);
  const ask = () => call('complete_task', { id: a.id });
  expect(await ask()).toMatchObject({ isError: true, text: expect.stringContaining('Thursday') });
  expect((await ask()).changed).toBe(true);
});

test('a list that cuts the notes does not show a change beyond the cut', async () => {
  const task = (end) => note('- [ ] A', `  - ${'Long. '.repeat(50)}${end}`);
  const vault = makeVault({ [TODAY]: task('Go.') });
  const call = serve(vault);
  const [{ id }] = (await call('get_today', {}, chat('list'))).tasks;
  await call('get_today', {}, chat('whole'));
  vault.write({ [TODAY]: task('Wait.') });
  await call('get_today', {}, chat('list'));
  expect((await call('complete_task', { id }, chat('list'))).text).toContain('get_task');
  await call('get_task', { id }, chat('whole'));
  expect((await call('complete_task', { id }, chat('whole'))).changed).toBe(true);
});

test('a change beyond the cut stays unseen through a write that cuts the notes too', async () => {
  const task = (end) => note('- [ ] A', `  - ${'Long. '.repeat(50)}${end}`);
  const vault = makeVault({ [TODAY]: task('Go.') });
  const call = serve(vault);
  const [{ id }] = (await call('get_today')).tasks;
  vault.write({ [TODAY]: task('Wait.') });
  const renamed = (await call('update_task', { id, title: 'B' })).task;
  expect((await call('complete_task', { id: renamed.id })).isError).toBe(true);
  await call('update_task', { id: renamed.id, notes: 'Mine.' });
  expect((await call('complete_task', { id: renamed.id })).changed).toBe(true);
});

test('a repeating task that stays open is not finished over changed notes either', async () => {
  const task = (text) => note('- TODO Water', '  SCHEDULED: <2026-05-13 Wed .+1d>', `  ${text}`);
  const vault = makeVault({ 'logseq/config.edn': '{}', 'pages/Plants.md': task('All of them') });
  const call = serve(vault);
  const [{ id }] = (await call('get_today')).tasks;
  vault.write({ 'pages/Plants.md': task('Not the cactus') });
  expect((await call('update_task', { id, status: 'done' })).text).toContain('cactus');
  expect(vault.read('pages/Plants.md')).toBe(task('Not the cactus'));
});

test.each([
  ['complete_task', (id) => ({ id })],
  ['complete_task', () => ({ bogus: 1 })],
  ['read_note', () => ({ path: 'Nowhere.md' })],
])('a refusal of %s calls back what went stale, also from another server', async (name, args) => {
  const vault = makeVault({ [TODAY]: '- [ ] Zinc\n' });
  const [{ id }] = (await serve(vault)('get_today', {}, chat('a'))).tasks;
  vault.write({ [TODAY]: '' });
  const call = serve(vault);
  expect(await call(name, args(id), chat('a'))).toMatchObject({
    isError: true,
    outdated: [{ id, title: 'Zinc', now: 'gone' }],
  });
  expect((await call('get_today', {}, chat('a'))).outdated).toEqual([]);
});

test.each(['suggest_next', 'get_today', 'next_action', 'find_project', 'daily_review'])(
  '%s adds nothing to the record when it shows what it showed before',
  async (name) => {
    const vault = makeVault({
      [TODAY]: '- [ ] A\n',
      'Projects/Shed.md': note('---', 'status: active', '---', '- [ ] Saw 📅 2026-05-13'),
    });
    const ask = async (call) => {
      await call(name, {}, chat('a'));
      return textsIn(new Conversation(vault.stateFolder, 'a').folder, '.jsonl');
    };
    const call = serve(vault);
    const first = await ask(call);
    expect(first).toHaveLength(1);
    expect([await ask(call), await ask(serve(vault))]).toEqual([first, first]);
  },
);

test('a project is called back each time that it is paused', async () => {
  const vault = makeVault();
  const call = serve(vault);
  const told = [];
  for (const status of ['active', 'paused', 'active', 'paused', 'cancelled']) {
    const text = note('---', `status: ${status}`, '---', '- [ ] Saw 📅 2026-05-13');
    vault.write({ 'Projects/Shed.md': text });
    told.push(...(await call('get_today')).outdated.map(({ now }) => now));
  }
  expect(told).toEqual(['changed', 'changed', 'cancelled']);
});

test.each([
  ['daily_review_status', {}],
  ['log_work', { content: 'Worked' }],
  ['next_action', {}],
])('%s calls back a task, a note and a project', async (name, args) => {
  const project = (status) => note('---', `status: ${status}`, '---', '- [ ] Saw 📅 2026-05-13');
  const vault = makeVault({
    [TODAY]: '- [ ] A\n',
    'Plan.md': 'March\n',
    'Projects/Shed.md': project('active'),
  });
  const call = serve(vault);
  await call('get_today', {}, chat('a'));
  await call('read_note', { path: 'Plan.md' }, chat('a'));
  vault.write({ [TODAY]: '', 'Plan.md': 'April\n', 'Projects/Shed.md': project('paused') });
  expect((await call(name, args, chat('a'))).outdated).toEqual([
    { id: expect.any(String), title: 'A', now: 'gone' },
    { path: 'Plan.md', now: 'changed' },
    { project: 'Shed', path: 'Projects/Shed.md', status: 'paused', now: 'changed' },
  ]);
  expect((await call(name, args, chat('a'))).outdated).toEqual([]);
});

test('a quick tool reads the whole vault only when a task that was shown may have changed', async () => {
  const vault = makeVault({ [TODAY]: '- [ ] A\n' });
  await sleep(PAST_ANY_CLOCK_MS);
  const app = vault.open();
  const call = serve(vault, app);
  await call('get_today');
  let reads = 0;
  const read = app.vaults[0].read.bind(app.vaults[0]);
  app.vaults[0].read = (request) => (reads++, read(request));
  await call('daily_review_status');
  vault.write({ [TODAY]: '- [ ] A\n\nProse\n' });
  await call('daily_review_status');
  expect(reads).toBe(0);
  vault.write({ [TODAY]: '- [x] A\n' });
  expect((await call('daily_review_status')).outdated).toMatchObject([{ now: 'done' }]);
});

test('writes that run together are no news to each other', async () => {
  const vault = makeVault({ [TODAY]: note(...'ABCDEF'.split('').map((name) => `- [ ] ${name}`)) });
  const call = serve(vault);
  const { tasks } = await call('get_today');
  await call('read_note', { path: TODAY });
  const answers = await Promise.all(tasks.map(({ id }) => call('complete_task', { id })));
  expect(answers.flatMap(({ outdated }) => outdated)).toEqual([]);
});

test('what has been excluded since it was shown is not named again', async () => {
  const vault = makeVault({ 'Secret.md': '- [ ] Secret 📅 2026-05-13\n' });
  const call = serve(vault);
  await call('get_today', {}, chat('a'));
  await call('read_note', { path: 'Secret.md' }, chat('a'));
  vault.write({ 'Secret.md': 'More\n', '.freshlist/config.json': { exclude: ['Secret.md'] } });
  const { text, outdated } = await serve(vault)('get_today', {}, chat('a'));
  expect(outdated).toMatchObject([{ now: 'gone' }]);
  expect(text).not.toContain('Secret');
});

test('the record stays small however often a task changes, and outlives a damaged line', async () => {
  const tasks = (mark) => note(...Array.from({ length: 150 }, (_, n) => `- [ ] T${n} ${mark}`));
  const vault = makeVault();
  const call = serve(vault);
  for (let round = 0; round < 12; round++) {
    vault.write({ [TODAY]: tasks(round % 2 ? '⏫' : '🔽') });
    await call('get_today', {}, chat('a'));
  }
  const { folder } = new Conversation(vault.stateFolder, 'a');
  const file = join(
    folder,
    fs.readdirSync(folder).find((name) => name.endsWith('.jsonl')),
  );
  expect(fs.statSync(file).size).toBeLessThan(300_000);
  fs.appendFileSync(file, '["task","half');
  vault.write({ [TODAY]: tasks('⏫').replace('[ ] T7 ', '[x] T7 ') });
  const ask = async () => (await serve(vault)('get_inbox', {}, chat('a'))).outdated;
  expect([await ask(), await ask()]).toMatchObject([[{ title: 'T7', now: 'done' }], []]);
});

test('with no place for the record, a conversation is remembered by its server', async () => {
  const vault = makeVault({ [TODAY]: '- [ ] A\n', '../state/conversations': 'in the way' });
  const call = serve(vault);
  await call('get_today', {}, chat('a'));
  await call('read_note', { path: TODAY }, chat('a'));
  vault.write({ [TODAY]: '- [x] A\n' });
  expect((await call('get_inbox', {}, chat('b'))).outdated).toEqual([]);
  expect((await call('get_inbox', {}, chat('a'))).outdated).toMatchObject([
    { now: 'done' },
    { path: TODAY },
  ]);
});

test('a conversation that has been unused for a week is deleted, as is a turn of release 0.2', () => {
  const { stateFolder } = makeVault({ '../state/hook/turn.json': { format: 1 } });
  const former = join(stateFolder, 'hook', 'turn.json');
  const [old, recent, next] = ['a', 'b', 'c'].map((key) => new Conversation(stateFolder, key));
  for (const each of [old, recent]) each.keep();
  const longAgo = new Date(Date.now() - 8 * 24 * 3600_000);
  for (const path of [old.folder, former]) fs.utimesSync(path, longAgo, longAgo);
  next.keep();
  expect([old.folder, former, recent.folder].filter(fs.existsSync)).toEqual([recent.folder]);
});

test('unsaved text in an editor is a problem, until it is saved or the editor stops renewing it', async () => {
  const vault = makeVault({
    [TODAY]: '- [ ] A\n',
    '.freshlist/config.json': { exclude: ['X.md'] },
  });
  const call = serve(vault);
  const list = new UnsavedList();
  onTestFinished(() => list.dispose());
  const problems = async () => (await call('get_today')).sources[0].problems;
  const files = [TODAY, 'X.md', '.trash/Y.md', '../Z.md'].map(vault.file);
  list.publish(vault.stateFolder, files);
  expect(await problems()).toMatchObject([{ code: 'unsaved', path: TODAY }]);
  expect((await call('log_work', { content: 'Worked' })).text).toContain('unsaved text');
  list.publish(vault.stateFolder, []);
  expect(await problems()).toEqual([]);

  list.publish(vault.stateFolder, files);
  const folder = join(vault.stateFolder, 'unsaved');
  const longAgo = new Date(Date.now() - 60_000);
  fs.utimesSync(join(folder, fs.readdirSync(folder)[0]), longAgo, longAgo);
  expect(await problems()).toEqual([]);
});
