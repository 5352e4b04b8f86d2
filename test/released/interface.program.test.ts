// What the user docs of 0.2.0 offer to scripts, agents and settings. The JSON files here were recorded
// from that release. Anything may be added to the product; a failure means that something was
// taken away, so mend the product and not the record.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import current from '../../package.json';
import answers from './answers.json';
import manifest from './manifest.json';
import { DAY, NOW, TODAY, TOKEN, addGitHub, addThings, makeHome, titles } from './product';
import tools from './tools.json';
import { listFields, tourCommands, tourTools } from './tour';

const TASKS = { 'Home.md': [...'ABCDE'].map((name) => `- [ ] ${name} 📅 ${DAY}\n`).join('') };

/** The record has a line for each command, tool and shared shape, such as `"Claim": "id:string, until:string|null"`. */
const listRecorded = (record) =>
  Object.entries(record).flatMap(([owner, line]) =>
    line.split(', ').flatMap((field) => {
      const [path, types] = field.split(':');
      return types.split('|').map((type) => `${owner} ${path}:${type}`);
    }),
  );

test.each([
  ['commands', tourCommands],
  ['tools', tourTools],
])('all %s take their arguments, and answer with every released field', async (kind, tour) => {
  const fields = listFields(await tour());
  expect(listRecorded(answers[kind]).filter((field) => !fields.has(field))).toEqual([]);
});

test('every tool is offered, and asks for no more than it did', async () => {
  const offered = (await (await makeHome().mcp()).listTools()).tools;
  for (const [name, released] of Object.entries(tools)) {
    const tool = offered.find((each) => each.name === name);
    expect(tool?.annotations.readOnlyHint, name).toBe(released.readOnly);
    const { required = [], properties } = tool.inputSchema;
    expect(released.required, name).toEqual(expect.arrayContaining(required));
    for (const [argument, was] of Object.entries(released.arguments)) {
      const is = properties[argument];
      const least = (schema) =>
        schema.minimum ?? schema.exclusiveMinimum ?? schema.minLength ?? -Infinity;
      const most = (schema) => schema.maximum ?? schema.maxLength ?? Number.MAX_SAFE_INTEGER;
      const label = `${name}(${argument})`;
      expect([is?.type, is?.default], label).toEqual([was.type, was.default]);
      expect(least(is), label).toBeLessThanOrEqual(least(was));
      expect(most(is), label).toBeGreaterThanOrEqual(most(was));
      if (is.enum) expect(is.enum, label).toEqual(expect.arrayContaining(was.enum));
    }
  }
});

test('a server that only reads offers the tools that do', async () => {
  const offered = (await (await makeHome().mcp('--read-only')).listTools()).tools;
  const reading = Object.keys(tools).filter((name) => tools[name].readOnly);
  expect(offered.map(({ name }) => name)).toEqual(expect.arrayContaining(reading));
});

test('the manifest keeps its name, commands, key bindings and settings', () => {
  const { commands, keybindings, configuration } = current.contributes;
  expect(current).toMatchObject(manifest.identity);
  expect(commands.map(({ command }) => command)).toEqual(expect.arrayContaining(manifest.commands));
  for (const binding of manifest.keybindings)
    expect(keybindings).toContainEqual(expect.objectContaining(binding));
  const settings = Object.assign({}, ...[configuration].flat().map((part) => part.properties));
  for (const [name, { type, ...rest }] of Object.entries(manifest.settings)) {
    expect(settings[name], name).toMatchObject(rest);
    expect([settings[name].type].flat(), name).toContain(type);
  }
});

test('list is the default command, and flags go on either side of a command', async () => {
  const home = makeHome(TASKS);
  const flags = ['--json', '--vault', home.vault, `--now=${DAY}`];
  const run = async (...args) => JSON.parse(await home.bare([...flags, ...args]));
  expect(await run()).toMatchObject({ day: DAY, today: { length: 5 } });
  expect((await run('--limit', '2', 'next')).suggestions).toHaveLength(2);
  expect((await run('next')).suggestions).toHaveLength(3);
  // A flag's value is no command, though it may be named like one.
  expect((await run('--claim', 'list', 'next')).claim.owner).toBe('list');
  await run('--settings', 'mine.json', 'hook', 'install');
  expect(existsSync(join(home.folder, 'mine.json'))).toBe(true);
});

test('help and version answer, and the exit code tells a refusal from wrong usage', async () => {
  const home = makeHome();
  for (const args of [['-h'], ['--help'], ['help', 'next']])
    expect(await home.bare(args)).toContain('Usage: freshlist');
  for (const flag of ['-V', '--version'])
    expect(await home.bare([flag])).toContain(current.version);
  await expect(home.json('done', 'abcdef')).rejects.toMatchObject({ code: 1 });
  for (const args of [['done'], ['lits'], ['list', '--limit', '2']])
    await expect(home.json(...args), args.join(' ')).rejects.toMatchObject({ code: 2 });
  // The hook always exits with 0.
  expect(await home.bare(['--bogus', 'x', 'hook'])).toContain('no briefing');
});

test('text may be several words, or start like a bullet', async () => {
  const home = makeHome({ [TODAY]: '' });
  await home.json('add', 'Call', 'the', 'bank');
  await home.json('capture', '- An idea');
  await home.json('log', '- Some work');
  expect(home.read(TODAY).split('\n')).toEqual(
    expect.arrayContaining(['- [ ] Call the bank', '- An idea', '- Some work']),
  );
});

test('an id may be cut to six characters, and every level and form of day is known', async () => {
  const home = makeHome(TASKS);
  const { claim } = await home.json('next', '--claim', 'agent');
  const id = claim.id.slice(0, 6);
  for (const [command, words, task] of [
    ...['highest', 'high', 'medium', 'low', 'lowest'].map((level) => [
      'priority',
      level,
      { priority: level },
    ]),
    ['priority', 'none', expect.not.objectContaining({ priority: 'lowest' })],
    ['postpone', 'tomorrow', { scheduled: '2026-05-14' }],
    ['postpone', 'next week', { scheduled: '2026-05-20' }],
    ['postpone', '20 june', { scheduled: '2026-06-20' }],
    ['postpone', '2026-06-01', { scheduled: '2026-06-01' }],
    ['postpone', 'today', { scheduled: DAY }],
  ]) {
    expect(await home.json(command, id, ...words.split(' ')), words).toMatchObject({ task });
  }
  expect((await home.json('release', id, '--owner', 'agent')).released.id).toBe(claim.id);
  expect((await home.json('done', id)).task).toMatchObject({ id: claim.id, status: 'done' });
});

test('a claim lasts for --ttl seconds, or for half an hour', async () => {
  const home = makeHome(TASKS);
  for (const [seconds, ...flags] of [[1800], [7200, '--ttl', '7200']]) {
    const before = Date.now();
    const { claim } = await home.json('next', '--claim', 'agent', ...flags);
    const takenAt = Date.parse(claim.expiresAt) - seconds * 1000;
    expect(takenAt).toBeGreaterThanOrEqual(before);
    expect(takenAt).toBeLessThanOrEqual(Date.now());
  }
});

test('flags and environment variables choose the sources', async () => {
  const home = makeHome({ '.obsidian/app.json': {}, 'Deep/Note.md': '', ...TASKS });
  await Promise.all([addGitHub(home), addThings(home)]);
  const vault = ['--vault', home.vault];
  const github = ['--no-vault', '--github'];
  const other = join(home.folder, 'other');
  mkdirSync(other);
  for (const [args, env, expected, cwd = other] of [
    [[], {}, 'vault', join(home.vault, 'Deep')],
    [[], { FRESHLIST_VAULT: home.vault, OBSIDIAN_VAULT_PATH: other }, 'vault'],
    [[], { OBSIDIAN_VAULT_PATH: home.vault }, 'vault'],
    [[...vault, '--things'], { FRESHLIST_VAULT: other }, 'things vault'],
    [['--no-vault'], { FRESHLIST_VAULT: home.vault, FRESHLIST_THINGS: '1' }, 'things'],
    [github, {}, 'github'],
    [
      ['--no-vault'],
      { FRESHLIST_GITHUB: '1', GH_ENTERPRISE_TOKEN: '', GITHUB_ENTERPRISE_TOKEN: TOKEN },
      'github',
    ],
    [[...github, '--no-verify'], {}, 'github, unverified'],
    [github, { FRESHLIST_SKIP_VERIFY: '1' }, 'github, unverified'],
  ]) {
    const line = ['next', '--limit', '50', '--json', '--now', NOW, ...args];
    const { suggestions } = JSON.parse(await home.bare(line, { env, cwd }));
    const sources = suggestions.map(
      ({ task, verified }) => `${task.source}${verified ? '' : ', unverified'}`,
    );
    expect([...new Set(sources)].sort().join(' '), JSON.stringify([args, env])).toBe(expected);
  }
});

test('the keys of the configuration that steer writes and claims have their effect', async () => {
  const home = makeHome({
    '.freshlist/config.json': {
      doneDate: false,
      claimWhere: '-#mine',
      waitingTags: ['asked'],
      somedayTags: ['maybe'],
    },
    [TODAY]: '- [ ] A #mine\n- [ ] B #asked\n- [ ] C #maybe\n- [ ] D\n',
  });
  const { claim, suggestions, omitted } = await home.json('next', '--claim', 'agent');
  expect(titles(suggestions)).toEqual(['D']);
  expect(omitted).toEqual({ 'not-allowed': 1, waiting: 1, someday: 1 });
  await home.json('done', claim.id);
  expect(home.read(TODAY)).toMatch(/^- \[x\] D$/m);
});

test("the state folder and Claude Code's settings are where they were", async () => {
  const home = makeHome(TASKS);
  const at = (path) => join(home.folder, path);
  const claim = ['next', '--claim', 'agent'];
  const install = ['hook', 'install'];
  const state = (path) =>
    process.platform === 'darwin' ? 'Library/Application Support/freshlist' : path;
  for (const [args, env, path] of [
    [claim, { FRESHLIST_STATE_DIR: '~/mine' }, 'mine'],
    [claim, { FRESHLIST_STATE_DIR: '', XDG_STATE_HOME: at('xdg') }, state('xdg/freshlist')],
    [claim, { FRESHLIST_STATE_DIR: '' }, state('.local/state/freshlist')],
    [install, {}, '.claude/settings.json'],
    [install, { CLAUDE_CONFIG_DIR: at('claude') }, 'claude/settings.json'],
  ]) {
    await home.bare([...args, '--vault', home.vault, '--now', NOW], { env });
    expect(existsSync(at(path)), path).toBe(true);
  }
});

// Claims and scripts hold ids, and machines on different versions must agree on them.
test('a task with no twin in its note has the id that it had', async () => {
  const rows = [
    ['082e71b87632', 'Home.md', '- [ ] Plain'],
    ['1528082a4826', 'Home.md', `- [x] Ticked ✅ ${DAY}`],
    ['c53207e3c6a5', 'Home.md', `- [ ] Dated ⏫ 📅 ${DAY}`],
    ['2586de613445', 'Home.md', `- [ ] Inline [due:: ${DAY}]`],
    ['96399e531ede', 'Home.md', '- [ ] Tagged #town [[Kitchen]] **now**'],
    ['a750124dc8ee', 'Home.md', `- [ ] Bins 🔁 every week 📅 ${DAY}`],
    ['e780016418fc', 'Home.md', '- [ ] Named 🆔 abc ^block'],
    ['90f77950894a', 'Home.md', '  - [ ] Nested'],
    ['488bc140b9f0', 'Cafe\u0301/Menu.md', '- [ ] Cre\u0300me'],
    ['6ec00db0a2cd', TODAY, '## Captures\n- Idea'],
    ['e81b3c51af28', TODAY, '## End-of-Day Check\n- [ ] Check'],
    ['b65b22a4a480', 'Inbox/Quote.md', 'Oak'],
  ];
  const files = {};
  for (const [, path, line] of rows) files[path] = `${files[path] ?? ''}${line}\n`;
  const home = makeHome(files);
  const tasks = [...(await home.json('tasks')).tasks, ...(await home.json('list')).inbox];
  expect(rows.filter(([id]) => !tasks.some((task) => task.id === id))).toEqual([]);

  const logseq = makeHome({ 'logseq/config.edn': '{}', 'pages/Home.md': '- TODO [#A] Block\n' });
  expect((await logseq.json('tasks')).tasks).toMatchObject([{ id: '94a164427659' }]);
});
