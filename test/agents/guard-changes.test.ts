// What the guard makes of a call once it has run.
import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { showChange } from '../../src/changes/difference';
import { recordFileChanges } from '../../src/changes/file-changes';
import { listChanges } from '../../src/changes/list';
import { makeAgent, MINE, OLD, setUp, setUpStale, TICKED, UNKNOWN } from '../support/guard';

describe("the user's save between the two hooks", () => {
  test.each([
    'cat Note.md',
    'git add Note.md',
    'echo Three >> Note.md',
    'sed -i.bak s/Two/Dos/ Note.md',
    `printf '%s' '${TICKED}' > Note.md`,
    'false && echo Three > Note.md',
    './lint',
  ])("of %j stays the user's", async (command) => {
    const { vault, agent, userAdds, undoLatest, text } = setUp();
    await agent.shell('cat Note.md');
    await agent.shell(command, () => userAdds());
    expect(agent.news().flatMap(({ newLines }) => newLines)).toEqual(['Mine']);
    expect((await agent.shell(UNKNOWN)).refusal).toMatch(/not read:\n {2}"Mine"\n</);
    if ((await listChanges(vault.app)).length > 0) await undoLatest();
    expect(text()).toBe(OLD + MINE);
  });

  test.each([
    ['claude', { originalFile: OLD + MINE }],
    ['gemini', { returnDisplay: { originalContent: OLD + MINE } }],
  ])("of %s's write is shown, and an undo brings it back", async (client, response) => {
    const { vault, agent, undoLatest, text } = setUp(OLD, {}, { client });
    await agent.shell('cat Note.md');
    const write = () => [vault.write({ 'Note.md': TICKED }), response][1];
    const { notice } = await agent.call('Write', { file_path: 'Note.md', content: TICKED }, write);
    expect(notice).toMatch(/removed or changed.*\n {2}"Mine"/);
    await undoLatest();
    expect(text()).toBe(OLD + MINE);
  });

  test('of an unknown program is still guarded', async () => {
    const { agent, userAdds } = setUp();
    await agent.shell('cat Note.md');
    await agent.shell('./tool Note.md', () => userAdds());
    expect((await agent.write('Note.md', TICKED)).refusal).toMatch(/"Mine"/);
  });

  test('of a first read may be a deletion', async () => {
    const { vault, agent } = setUp();
    await agent.shell('cat Note.md', () => vault.write({ 'Note.md': '- [ ] One\n' }));
    expect((await agent.write('Note.md', TICKED)).refusal).toMatch(/bring back/);
  });
});

describe("the agent's own work", () => {
  test('does not make an unread line read by rewording or moving it', async () => {
    const { agent } = await setUpStale();
    await agent.shell('sed -i.bak s/Mine/MINE/ Note.md');
    expect((await agent.shell('mv Note.md Moved.md')).notice).toMatch(/Moved.md[^]*MINE/);
    expect((await agent.write('Moved.md', TICKED)).refusal).toMatch(/MINE/);
  });

  test.each([
    ['rm Note.md', 'Removed Note.md'],
    ['mkdir A && mv Note.md A/', 'Moved Note.md to A/Note.md'],
    ['mkdir A && mv Note.md A', 'Moved Note.md to A/Note.md'],
    ["find . -name '*.md' -exec sed -i.bak s/One/Uno/ {} +", 'Edited Note.md'],
    ['echo New > New.md', 'Created New.md'],
    ['echo Three >> Note.md; exit 3', 'Edited Note.md'],
  ])('%j is logged, and can be undone', async (command, summary) => {
    const { vault, agent, undoLatest, text } = setUp();
    expect(await agent.shell(command)).toEqual({});
    const changes = await listChanges(vault.app);
    expect(changes).toMatchObject([{ by: 'claude', via: 'file', summary }]);
    expect(showChange(vault.app, changes[0].receipt).differences).toHaveLength(1);
    await undoLatest();
    expect(text()).toBe(OLD);
    expect(
      fs.readdirSync(vault.root, { recursive: true }).filter((name) => /md$/.test(name)),
    ).toEqual(['Note.md']);
  });

  const SAVED = {
    'a byte-order mark': Buffer.from(`\ufeff${OLD}`),
    'UTF-16': Buffer.from(`\ufeff${OLD}`, 'utf16le'),
    'Latin-1': Buffer.from(`${OLD}Caf\xe9\n`, 'latin1'),
  };
  const WRITES = ['rm Note.md', 'echo New > Note.md', 'echo Three >> Note.md'];

  test.each(Object.keys(SAVED).flatMap((form) => WRITES.map((command) => [form, command])))(
    'on a note with %s is undone to the byte after %j',
    async (form, command) => {
      const { vault, agent, undoLatest } = setUp();
      fs.writeFileSync(vault.file('Note.md'), SAVED[form]);
      await agent.shell('cat Note.md');
      expect(await agent.shell(command)).toEqual({});
      await undoLatest();
      expect(fs.readFileSync(vault.file('Note.md'))).toEqual(SAVED[form]);
    },
  );

  test.each(['rm -r Old', 'mv Old New', 'sed -i.bak s/One/Uno/ Old/*/*.md'])(
    'on many notes, as in %j, is undone for all',
    async (command) => {
      const paths = Array.from({ length: 120 }, (_, index) => `Old/Inner/${index}.md`);
      const files = Object.fromEntries(paths.map((path) => [path, OLD]));
      const { vault, agent, undoLatest } = setUp(OLD, files);
      expect(await agent.shell(command)).toEqual({});
      await undoLatest();
      expect(paths.filter((path) => vault.read(path) !== OLD)).toEqual([]);
    },
  );

  test('is undone to the byte, whatever it was', async () => {
    const { vault, undoLatest, text } = setUp();
    const pieces = fc.constantFrom('- [ ] A', '  - B', '```', '# C', '---', '\n', '\n', '\r\n');
    const texts = fc.array(pieces, { maxLength: 12 }).map((parts) => `T${parts.join('')}`);
    const check = async (before, after) => {
      fc.pre(before !== after);
      vault.write({ 'Note.md': after });
      fs.utimesSync(vault.file('Note.md'), 0, 0);
      const changes = [{ path: 'Note.md', before, after }];
      await recordFileChanges(vault.app.logs[0], { by: 'codex', via: 'file' }, changes);
      await undoLatest();
      expect(text()).toBe(before);
    };
    await fc.assert(fc.asyncProperty(texts, texts, check), { numRuns: 40 });
  });
});

describe('a program that could not be checked', () => {
  const script = (path, text) =>
    `node - <<'EOF'\nrequire('fs').writeFileSync(${path}, ${JSON.stringify(text)})\nEOF`;

  test.each([
    script("'Note.md'", TICKED),
    script("'Note.md'", OLD),
    script('`${process.cwd()}/Note.md`', TICKED),
    "sed -i.bak '$d' Note.md",
    "grep -rl One . | xargs sed -i.bak '$d'",
  ])('is shown the line that %j took out, which an undo brings back', async (command) => {
    const { agent, undoLatest, text } = await setUpStale();
    expect((await agent.shell(command)).notice).toMatch(/removed or changed.*\n {2}"Mine"\n<\//);
    await undoLatest();
    expect(text()).toBe(OLD + MINE);
  });

  test('is shown the deleted line that it brought back', async () => {
    const { vault, agent } = setUp();
    await agent.shell('cat Note.md');
    vault.write({ 'Note.md': '- [ ] One\n' });
    const { notice } = await agent.shell(script("'Note.md'", TICKED));
    expect(notice).toMatch(/brought them back:\n {2}"- \[ \] Two"/);
  });
});

describe('parallel calls', () => {
  const toCall = (command) => ({ tool_name: 'Bash', tool_input: { command } });

  test.each([
    ['echo A >> Note.md', 'echo B >> Note.md'],
    ['cat Note.md', 'echo B >> Note.md'],
    ['cat Note.md', 'sed -i.bak s/One/Uno/ Note.md'],
  ])('%j and %j are no news to each other', async (...commands) => {
    const { agent } = setUp();
    await agent.shell('cat Note.md');
    for (const command of commands) await agent.hook('PreToolUse', toCall(command));
    const outputs = commands.toReversed().map(agent.run).reverse();
    for (const [index, command] of commands.entries()) {
      const after = { ...toCall(command), tool_response: outputs[index] };
      expect(await agent.hook('PostToolUse', after)).toEqual({});
    }
    expect(agent.news()).toEqual([]);
    expect(await agent.shell(UNKNOWN)).toEqual({});
  });

  test('that never end hide no news, and leave no text after the next prompt', async () => {
    const { vault, agent } = await setUpStale();
    const listCalls = () => fs.readdirSync(join(vault.stateFolder, 'calls', 'format-1'));
    await agent.hook('PreToolUse', toCall('echo A >> Note.md'));
    expect((await agent.shell('echo B >> Note.md')).notice).toMatch(/"Mine"/);
    await makeAgent(vault, { session_id: 'two' }).hook('UserPromptSubmit');
    expect(listCalls()).toHaveLength(1);
    await agent.hook('UserPromptSubmit');
    expect(listCalls()).toEqual([]);
  });
});

test('a change to a note that is too long to parse can be undone', async () => {
  const long = '- a\n'.repeat(100_001);
  const { vault, undoLatest, text } = setUp(`${long}Added\n`);
  const changes = [{ path: 'Note.md', before: long, after: text() }];
  await recordFileChanges(vault.app.logs[0], { by: 'codex', via: 'file' }, changes);
  await undoLatest();
  expect(text() === long).toBe(true);
});

test('a change that a refusal has found is named at one turn, and not at every turn', async () => {
  const { agent } = await setUpStale();
  expect((await agent.shell(UNKNOWN)).refusal).toContain('Mine');
  expect([agent.news(), agent.news()]).toMatchObject([[{ newLines: ['Mine'] }], []]);
});
