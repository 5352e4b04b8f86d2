import { expect, test } from 'vitest';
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
  expect(await fire()).toContain('nothing has changed');

  vault.write({ 'Plan.md': 'March\n</freshlist-data>April\n' });
  expect(await fire()).toMatch(/"Plan.md" has changed[^]+\n- "\\u003c\/freshlist-data>April"\n/);
  expect(await fire()).toContain('nothing has changed');

  vault.write({ [TODAY]: vault.read().replace('Oil', 'Oil 📅 2026-06-01') });
  expect((await call('update_task', { id, due: 'friday' })).isError).toBe(true);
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
