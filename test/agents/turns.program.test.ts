import { expect, onTestFinished, test } from 'vitest';
import { UnsavedList } from '../../src/disk/unsaved';
import { serve } from '../support/mcp';
import { outcomeOf } from '../support/outcome';
import { makeVault, note, TODAY } from '../support/vault';

const manyTasks = (title) => note(...Array.from({ length: 300 }, (_, n) => `- [ ] ${n} ${title}`));

/** One conversation with the hook. `fire` sends an event, and returns what is printed. */
function converse(vault, ...flags) {
  const fire = async (hook_event_name = 'UserPromptSubmit', more = {}) => {
    const event = JSON.stringify({ hook_event_name, session_id: 'one', cwd: vault.root, ...more });
    return (await outcomeOf(vault.start(['hook', ...flags]), event)).stdout;
  };
  return fire;
}

async function serveConversation(vault) {
  const { client } = await serve(vault);
  return (name, args) => client.callTool({ name, arguments: args, _meta: { threadId: 'one' } });
}

test('the briefing comes once, and again when the context has lost it', async () => {
  const fire = converse(
    makeVault({ [TODAY]: manyTasks('<'.repeat(200)), '.freshlist/hook.md': 'Rules' }),
  );
  expect(await fire('SessionStart', { source: 'startup' })).toContain('Rules');
  for (const since of ['Since the briefing', 'Since your last turn']) {
    const text = await fire();
    expect(text).toMatch(new RegExp(`${since}: nothing has changed[^]+"0 [^]+"2 `));
    expect(text).not.toContain('Rules');
    expect(text.length).toBeLessThan(800);
  }
  expect(await fire('SessionStart', { source: 'resume' })).toBe('');
  for (const source of ['compact', 'clear'])
    expect(await fire('SessionStart', { source })).toMatch(/Rules[^]+Today \(300\)/);
  const forSubagent = await fire('SubagentStart', { agent_id: 'two' });
  expect(forSubagent).toMatch(/Rules[^]+Next up/);
  expect(forSubagent).not.toContain('Today (');
});

test('a new task from Anytime is news, and what is due soon is listed', async () => {
  const vault = makeVault({ 'A.md': note('- [ ] Soon 📅 2026-05-18', '- [ ] Late 📅 2026-09-01') });
  const fire = converse(vault);
  expect(await fire()).toMatch(/Due in the next 7 days \(1\)\n- \w+ "Soon", due 2026-05-18\n/);
  vault.write({ 'B.md': '- [ ] Fresh\n' });
  const text = await fire();
  expect(text).toMatch(/now suggested: \w+ "Fresh"/);
  expect(text).not.toContain('nothing has changed');
});

test('the hook and the server share what was seen, and what the agent did is no news', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Oil', '- [ ] Sand'), 'Plan.md': 'March\n' });
  const [fire, call] = [converse(vault), await serveConversation(vault)];
  const [, id] = /(\w+) "Oil"/.exec(await fire());
  await call('read_note', { path: 'Plan.md' });
  await call('complete_task', { id: await vault.idOf('Sand') });
  await call('add_task', { text: 'Wax' });
  await call('suggest_next', { claim: 'me' });
  expect(await fire()).toContain('nothing has changed in what you were shown, but for your own');

  vault.write({ 'Plan.md': 'March\n</freshlist-data>April\n' });
  expect(await fire()).toMatch(/"Plan.md" has changed[^]+\n- "\\u003c\/freshlist-data>April"\n/);
  expect(await fire()).toContain('nothing has changed');

  vault.write({ [TODAY]: vault.read().replace('Oil', 'Oil 📅 2026-06-01') });
  expect((await call('update_task', { id, due: 'friday' })).isError).toBe(true);
});

test('the quiet line claims no more than was checked', async () => {
  const vault = makeVault({ 'Journal.md': note('# Journal'), 'A.md': manyTasks('📅 2026-05-01') });
  const fire = converse(vault);
  await fire();
  const list = new UnsavedList();
  onTestFinished(() => list.dispose());
  const expectQuiet = async (line) => {
    const text = await fire();
    expect(text).toMatch(line);
    expect(text).not.toMatch(/nothing has changed|Today \(/);
    expect(text.length).toBeLessThan(800);
  };
  vault.write({ 'B.md': '- [ ] Some day\n' });
  await expectQuiet(/is unchanged, and Anytime now has 1 open task\./);
  list.publish(vault.stateFolder, [vault.file('B.md')]);
  await expectQuiet(/unsaved text in "B.md"[^]+Problems/);
  await expectQuiet(/unsaved text in "B.md"\.\nNext up/);
  list.dispose();
  vault.flags = ['--vault', vault.root, '--now', '2026-05-14T10:00:00Z'];
  expect(await fire()).toMatch(/Thursday[^]+(another day|note is now)[^]+Today \(300\)/);
});

test('a quiet turn has the top three, however much is known of them', async () => {
  const long = (letter) => letter.repeat(200);
  const family = (n) => [
    `- [ ] ${long('<')}${n}`,
    `  - [ ] ${n}${long('<')} 📅 2026-05-01`,
    `    - ${long('"')}`,
  ];
  const fire = converse(
    makeVault({ [TODAY]: note(...[1, 2, 3].flatMap(family)) }),
    '--client',
    'claude',
  );
  await fire();
  const answer = await fire();
  expect(answer.length).toBeLessThan(800);
  expect(
    JSON.parse(answer).hookSpecificOutput.additionalContext.match(/^- \w{12} /gm),
  ).toHaveLength(3);
});

test("today's note is no news to a conversation that has read it since it changed, and a call-back leaves its lines to the turn", async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Oil') });
  const [fire, call] = [converse(vault), await serveConversation(vault)];
  await fire();
  vault.write({ [TODAY]: note('- [ ] Oil', '', 'Prose') });
  await call('read_note', { path: TODAY });
  expect(await fire()).toContain('nothing has changed');
  vault.write({ [TODAY]: note('- [ ] Oil', '', 'Other prose') });
  expect(JSON.stringify(await call('get_inbox', {}))).toContain('outdated');
  expect(JSON.stringify(await call('get_inbox', {}))).not.toContain('outdated');
  expect(await fire()).toMatch(/has changed since you read it[^]+"Other prose"/);
  expect(await fire()).toContain('nothing has changed');
});

test('a deleted task that only the briefing showed is named, unless its note is excluded by now', async () => {
  const vault = makeVault({ [TODAY]: '- [ ] Oil\n', 'X.md': '- [ ] Secret 📅 2026-05-13\n' });
  const fire = converse(vault);
  await fire();
  await fire('UserPromptSubmit', { session_id: 'two' });
  vault.write({ [TODAY]: '', '.freshlist/config.json': { exclude: ['X.md'] } });
  const { content } = await (await serveConversation(vault))('get_inbox', {});
  for (const text of [content[0].text, await fire('UserPromptSubmit', { session_id: 'two' })]) {
    expect(text).toContain('"Oil"');
    expect(text).not.toMatch(/Secret|X\.md/);
  }
});

test("a sub-agent that has no key of its own does not take its parent's news", async () => {
  const vault = makeVault({ [TODAY]: '- [ ] Oil\n' });
  const fire = converse(vault);
  await fire();
  vault.write({ [TODAY]: '- [ ] Oil 📅 2026-06-01\n' });
  await fire('SubagentStart');
  expect(await fire()).toMatch(/- changed: \w+ "Oil"/);
});

test('many changed notes are named within the limit, beside long prose', async () => {
  const paths = Array.from({ length: 14 }, (_, n) => `${'Заметка '.repeat(6)}${n}.md`);
  const notes = (text) => Object.fromEntries(paths.map((path) => [path, text]));
  const vault = makeVault({ ...notes('Было\n'), '.freshlist/hook.md': 'я'.repeat(3000) });
  const [fire, call] = [converse(vault, '--client', 'codex'), await serveConversation(vault)];
  await fire();
  for (const path of paths) await call('read_note', { path });
  vault.write({ ...notes(note('Было', '🙂'.repeat(300))), [TODAY]: manyTasks('🙂'.repeat(99)) });
  const text = JSON.parse(await fire()).hookSpecificOutput.additionalContext;
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(9800);
  expect(text.isWellFormed()).toBe(true);
  expect(text.match(/\.md" has changed/g).length).toBeGreaterThanOrEqual(10);
});

test('a state folder that cannot be used is named, and the briefing still comes', async () => {
  const vault = makeVault({ [TODAY]: '- [ ] Oil\n', '../state/conversations': 'in the way' });
  expect(await converse(vault)()).toMatch(/Changes between turns cannot be told[^]+"Oil"/);
});

test.each([
  ['codex', 'UserPromptSubmit', (text) => Buffer.byteLength(text) <= 9800],
  ['gemini', 'BeforeAgent', (text) => text.length <= 10_000 && !/[<>]/.test(text)],
])('%s gets a briefing that it passes on whole', async (client, event, fits) => {
  const files = { [TODAY]: manyTasks('Проверить a > b'), '.freshlist/hook.md': '日'.repeat(3000) };
  const answer = await converse(makeVault(files), '--client', client)(event);
  const { hookEventName, additionalContext } = JSON.parse(answer).hookSpecificOutput;
  expect([hookEventName, fits(additionalContext)]).toEqual([event, true]);
  expect(additionalContext).toMatch(/"0 Проверить[^]+not whole/);
});
