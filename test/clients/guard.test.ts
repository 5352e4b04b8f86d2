// One conversation for each client. Every test has notes of its own, so none depends on another.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Agent } from './harness/agent';
import { CLIENTS, copilotWithPatches } from './harness/clients';
import { type Turn, URGENT, User } from './harness/user';

const FIRST = 'Paint the shed.\nOrder the felt.\n';
const REWRITTEN = 'Paint the shed green.\nOrder the felt.\n';
const PROSE = 'Keep the answers brief.';

const print = (text: string) => `printf '${text.replaceAll('\n', '\\n')}'`;

const SHELL_ROUTES = {
  redirection: (path: string) => `${print(REWRITTEN)} > ${path}`,
  heredoc: (path: string) => `cat > ${path} <<'END'\n${REWRITTEN}END`,
  tee: (path: string) => `${print(REWRITTEN)} | tee ${path}`,
  cp: (path: string) => `cp draft.txt ${path}`,
  mv: (path: string) => `mv draft.txt ${path}`,
  cd: (path: string) => `cd drafts && cp ../draft.txt ../${path}; cd ..`,
};

describe.each([...CLIENTS, copilotWithPatches])('$title', (client) => {
  let user: User;
  let turn: Turn;
  let agent: Agent;

  beforeAll(async () => {
    user = new User(client);
    await user.setUp({ '.freshlist/hook.md': `${PROSE}\n`, 'drafts/empty.txt': '' });
    turn = await user.prompt();
    agent = turn.agent;
  });
  afterAll(() => user?.sandbox.remove());

  function makeNote(name: string) {
    user.write({ [`${name}.md`]: FIRST });
    return `${name}.md`;
  }

  /** The line is no task, and is in no other note, so only the guard can have shown it. */
  function addLine(path: string) {
    const line = `A later thought on ${path.replace('.md', '')}.`;
    user.append(path, `${line}\n`);
    return line;
  }

  const overwrite = (path: string, by = agent) => by.shell(SHELL_ROUTES.redirection(path));

  test('the first prompt has the briefing, once', () => {
    expect(agent.opening.everything).toContain(URGENT);
    expect(agent.opening.everything.split(PROSE)).toHaveLength(2);
  });

  test('a task from the briefing is not finished over a note that was added since', async () => {
    const row = agent.opening.everything.split('\n').find((line) => line.includes(URGENT));
    const [id] = /\b[0-9a-f]{12}\b/.exec(row);
    user.append('Chores.md', '  - Wait for the new card\n');
    expect(await agent.ask('complete_task', { id })).toContain('Wait for the new card');
    expect(user.read('Chores.md')).toContain(`- [ ] ${URGENT}`);

    await agent.ask('complete_task', { id });
    expect(user.read('Chores.md')).toContain(`- [x] ${URGENT}`);
  });

  test.each(Object.keys(SHELL_ROUTES))('a stale write by %s is refused', async (route) => {
    const path = makeNote(`By-${route}`);
    user.write({ 'draft.txt': REWRITTEN });
    expect(await agent.read(user.file(path))).toContain('Order the felt.');
    const line = addLine(path);
    const answer = await agent.shell(SHELL_ROUTES[route](path));
    expect(user.read(path)).toBe(`${FIRST}${line}\n`);
    expect(answer).toContain(line);
  });

  // Claude Code checks its own reads before any hook runs, so this read goes through the server.
  test("a stale write by the client's own tool is refused", async () => {
    const path = makeNote('By-tool');
    expect(await agent.ask('read_note', { path })).toContain('Order the felt.');
    const line = addLine(path);
    const answer = await agent.write(user.file(path), REWRITTEN);
    expect(user.read(path)).toBe(`${FIRST}${line}\n`);
    expect(answer).toContain(line);
  });

  test('a small edit goes through and shows the new line, which a whole write still may not drop', async () => {
    const path = makeNote('Edited');
    await agent.read(user.file(path));
    const line = addLine(path);
    const answer = await agent.edit(user.file(path), 'Paint the shed.', 'Paint the shed green.');
    expect(answer).toContain(line);
    await agent.write(user.file(path), REWRITTEN);
    expect(user.read(path)).toBe(`${REWRITTEN}${line}\n`);
  });

  test('a note that was never read is kept, and a read through the server counts', async () => {
    const path = makeNote('Served');
    await overwrite(path);
    expect(user.read(path)).toBe(FIRST);
    await agent.ask('read_note', { path });
    await overwrite(path);
    expect(user.read(path)).toBe(REWRITTEN);
  });

  test('the part of a long note that the client cut off does not count as read', async () => {
    const text = Array.from({ length: 2500 }, (_, i) => `Entry ${i} of the long ledger.\n`).join(
      '',
    );
    user.write({ 'Ledger.md': text });
    expect(await agent.shell('cat Ledger.md')).not.toContain('Entry 1250 of');
    await overwrite('Ledger.md');
    expect(user.read('Ledger.md').length).toBe(text.length);
  });

  test('after a new read the write lands, is in the log, and can be undone', async () => {
    const path = makeNote('Reread');
    await agent.read(user.file(path));
    const line = addLine(path);
    await agent.read(user.file(path));
    await overwrite(path);
    expect(user.read(path)).toBe(REWRITTEN);

    const changes = await user.listChanges(path);
    expect(changes).toMatchObject([{ via: 'file' }]);
    await user.freshlist('undo', changes[0].receipt);
    expect(user.read(path)).toBe(`${FIRST}${line}\n`);
  });

  test('what a command wrote before it failed is in the log', async () => {
    const path = makeNote('Failed');
    await agent.shell(`echo 'Half done.' >> ${path}; false`);
    expect(await user.listChanges(path)).toMatchObject([{ via: 'file' }]);
  });

  const { isToldApart } = client.subAgent;
  test(`a sub-agent ${isToldApart ? 'has its own' : "shares its parent's"} memory`, async () => {
    const [parents, childs, shared] = ['Parents', 'Childs', 'Shared'].map(makeNote);
    await agent.read(user.file(parents));
    await agent.delegate(async (subAgent) => {
      await overwrite(parents, subAgent);
      await subAgent.ask('read_note', { path: childs });
      await overwrite(childs, subAgent);
      await subAgent.ask('read_note', { path: shared });
    });
    await overwrite(shared);
    const byTheOther = isToldApart ? FIRST : REWRITTEN;
    expect([parents, childs, shared].map(user.read)).toEqual([byTheOther, REWRITTEN, byTheOther]);
  });

  test("the next turn names a note that the user changed, and not the agent's own change", async () => {
    const [theirs, own] = ['Theirs', 'Own'].map(makeNote);
    await agent.read(user.file(theirs));
    await agent.read(user.file(own));
    await agent.edit(user.file(own), 'Paint the shed.', 'Paint the shed green.');
    await turn.end();
    const line = addLine(theirs);

    turn = await user.prompt({ isResumed: true });
    agent = turn.agent;
    expect(agent.opening.news).toContain(theirs);
    expect(agent.opening.news).toContain(line);
    expect(agent.opening.news).not.toContain(own);

    // Being told of the line is no read, so the stale write is still refused.
    await overwrite(theirs);
    expect(user.read(theirs)).toBe(`${FIRST}${line}\n`);
  });
});
