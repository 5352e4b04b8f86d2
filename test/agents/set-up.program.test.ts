import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { cli, root } from '../../scripts/lib/project.mjs';
import { findClient } from '../../src/agents/clients';
import { writeFiles } from '../support/files';
import { outcomeOf } from '../support/outcome';
import { makeVault, tempFolder, titles } from '../support/vault';

const ALL = ['claude', 'codex', 'gemini', 'copilot'].flatMap((name) => ['--client', name]);

const PROMPT = JSON.stringify({ hook_event_name: 'UserPromptSubmit' });

function makeMachine(files = {}) {
  const state = join(tempFolder(), "it's $HOME");
  const env = { FRESHLIST_STATE_DIR: state, PATH: '' };
  const vault = makeVault({ 'Inbox.md': '- [ ] First\n' }, { env });
  const { home } = vault;
  writeFiles(home, { 'second/Inbox.md': '- [ ] Second\n', 'a/x': '', 'b/x': '', ...files });
  vault.flags = [];
  const at = (path) => join(home, path);
  const run = (folder, ...args) => outcomeOf(vault.start(args, { cwd: at(folder) }));
  const json = async (...args) => {
    const { stdout, stderr } = await run(...args, '--json');
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  };
  const snapshot = () =>
    Object.fromEntries(
      fs
        .readdirSync(home, { recursive: true })
        .map((path) => [path, fs.statSync(at(path)).isFile() && fs.readFileSync(at(path), 'utf8')]),
    );
  const read = (path) => JSON.parse(fs.readFileSync(at(path), 'utf8'));
  const install = (folder, name, ...more) =>
    json(folder, 'hook', 'install', '--vault', at(name), ...more);
  /** Runs an installed command for a prompt in a folder, with no environment. */
  const prompt = async (folder, file = '.claude/settings.json') => {
    const [{ command }] = read(file).hooks.UserPromptSubmit[0].hooks;
    const shell = spawn('/bin/sh', ['-c', command], { cwd: at(folder), env: {} });
    return (await outcomeOf(shell, PROMPT)).stdout;
  };
  return { vault, state, at, run, json, snapshot, read, install, prompt };
}

/** Starts a registered server as a client that strips the environment does, and lists its tools. */
async function listTools({ command, args, env = {} }, cwd) {
  const clientInfo = { name: 'test', version: '1' };
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo };
  const messages = [
    { id: 1, method: 'initialize', params },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/list' },
  ];
  const server = spawn(command, args, { cwd, env });
  let text = '';
  server.stdout.on('data', (chunk) => {
    if (/"id":2[^]*\n/.test((text += String(chunk)))) server.stdin.end();
  });
  for (const each of messages)
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...each })}\n`);
  await new Promise((resolve) => server.on('close', resolve));
  return JSON.parse(text.trim().split('\n').at(-1)).result.tools.map(({ name }) => name);
}

test('two folders have their own vaults behind one command, and the last uninstall leaves no trace', async () => {
  const { state, at, json, snapshot, read, install } = makeMachine({
    '.claude.json': '\ufeff{\r\n\t"mcpServers": {}\r\n}',
    '.codex/config.toml': 'model = "x" # Mine',
  });
  const found = snapshot();
  expect((await install('a', 'vault', ...ALL)).notices.join()).toContain('/hooks');
  const installed = snapshot();
  await install('b', 'second', ...ALL);
  expect(snapshot()).toEqual(installed);
  expect(JSON.stringify(installed)).not.toMatch(/approv|trust|allow/i);
  const [record] = fs.readdirSync(join(state, 'set-ups'));
  expect(fs.statSync(join(state, 'set-ups', record)).mode & 0o077).toBe(0);
  expect([titles((await json('a')).inbox), titles((await json('b')).inbox)]).toEqual([
    ['First'],
    ['Second'],
  ]);

  const { agents } = await json('b', 'doctor');
  expect(agents.setUps.filter(({ appliesHere }) => appliesHere)).toMatchObject([
    { folder: at('b') },
  ]);
  expect(agents.installs.map(({ state }) => state)).toEqual(Array(8).fill('installed'));

  await json('a', 'hook', 'uninstall');
  expect(snapshot()).toEqual(installed);
  const server = read('.copilot/mcp-config.json').mcpServers.freshlist;
  expect(await listTools(server, at('a'))).toEqual([]);
  expect(await listTools(server, at('b'))).toContain('get_today');

  expect((await json('a', 'hook', 'uninstall')).changed).toBe(false);
  await json('b', 'hook', 'uninstall');
  expect(snapshot()).toEqual(found);
  expect(fs.readdirSync(state).filter((name) => /bin|set-ups|agent/.test(name))).toEqual([]);
});

test('settings that do not parse stop only their own client', async () => {
  const { at, run, snapshot } = makeMachine({ '.codex/config.toml': 'a = ', '.gemini/x': '' });
  expect(await run('a', 'hook', 'install', '--vault', at('vault'))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /Codex was not set up.*config\.toml.*left alone.*for Claude Code and Gemini CLI in/,
    ),
  });
  const files = snapshot();
  expect(Object.keys(files).filter((path) => /^\.co.*\//.test(path))).toEqual([
    '.codex/config.toml',
  ]);
  expect(files['.codex/config.toml']).toBe('a = ');
});

test("an install replaces release 0.2.0's hooks, and leaves the user's own server", async () => {
  const old = { hooks: [{ type: 'command', command: 'node x hook --vault y # freshlist' }] };
  const own = { mcpServers: { freshlist: { command: 'freshlist', args: ['mcp', '--read-only'] } } };
  const { json, read, install } = makeMachine({
    '.claude/settings.json': { hooks: { SessionStart: [old] } },
    'a/.claude/settings.local.json': { model: 'x', hooks: { SessionStart: [old] } },
    '.claude.json': own,
  });
  expect((await install('a', 'vault')).notices.join()).toMatch(/in every folder.*Your own server/);
  expect(read('.claude/settings.json').hooks.SessionStart).toMatchObject([
    { hooks: [{ command: expect.stringContaining('--client claude') }] },
  ]);
  expect(read('a/.claude/settings.local.json')).toEqual({ model: 'x' });
  await json('a', 'hook', 'uninstall');
  expect(read('.claude.json')).toEqual(own);
});

test('one client can be taken out, and a set-up for everywhere yields to a marked vault', async () => {
  const { at, json, read, install } = makeMachine({ 'second/.freshlist/config.json': {} });
  await install('a', 'vault', '--everywhere', ...ALL);
  expect(titles((await json('b')).inbox)).toEqual(['First']);
  expect(titles((await json('second')).inbox)).toEqual(['Second']);
  await json('b', 'hook', 'uninstall', '--everywhere', '--client', 'codex');
  expect(fs.existsSync(at('.codex'))).toBe(false);
  expect(await listTools(read('.claude.json').mcpServers.freshlist, at('b'))).toContain(
    'get_today',
  );
});

test('a hook whose launcher has gone blocks nothing, and doctor names it', async () => {
  const { state, json, read, install } = makeMachine();
  await install('a', 'vault');
  fs.rmSync(join(state, 'bin'), { recursive: true });
  const [{ command }] = read('.claude/settings.json').hooks.UserPromptSubmit[0].hooks;
  expect(await outcomeOf(spawn('/bin/sh', ['-c', command]))).toMatchObject({ code: 0, stdout: '' });
  expect((await json('a', 'doctor')).agents.problems).toMatchObject([{ code: 'misconfigured' }]);
});

test("the plugin has the package's version and Claude Code's events, and needs none of its settings", async () => {
  const load = (path) => JSON.parse(fs.readFileSync(join(root, path), 'utf8'));
  const plugin = load('.claude-plugin/plugin.json');
  expect(plugin.version).toBe(manifest.version);
  const events = Object.entries(load(plugin.hooks).hooks);
  expect(events.map(([name, [{ matcher }]]) => ({ name, matcher }))).toEqual(
    findClient('claude').events,
  );

  const { at, snapshot, install } = makeMachine();
  const found = snapshot();
  await install('a', 'vault', '--plugin');
  expect(snapshot()).toEqual(found);
  expect((await install('a', 'vault', '--plugin')).message).toContain(
    `already set up for Claude Code in ${at('a')}`,
  );
});

test('beside a plain install the plugin is silent, and --plugin takes the plain one out', async () => {
  const { vault, at, snapshot, install } = makeMachine();
  const found = snapshot();
  const flags = ['--client', 'claude', '--as-plugin'];
  for (const file of ['hooks.json', 'mcp.json'])
    expect(fs.readFileSync(join(root, 'plugin', file), 'utf8')).not.toMatch(
      /claude"(?!, "--as-plugin")/,
    );
  const server = { command: process.execPath, args: [cli, 'mcp', ...flags], env: vault.env };
  const usePlugin = async () => [
    (await outcomeOf(vault.start(['hook', ...flags], { cwd: at('a') }), PROMPT)).stdout.includes(
      'First',
    ),
    (await listTools(server, at('a'))).includes('get_today'),
  ];
  await install('a', 'vault');
  expect(await usePlugin()).toEqual([false, false]);
  await install('a', 'vault', '--plugin');
  expect(snapshot()).toEqual(found);
  expect(await usePlugin()).toEqual([true, true]);
});

test('a client gets only the set-ups that were made for it', async () => {
  const { at, json, read, install, prompt } = makeMachine();
  await install('a', 'vault', '--client', 'claude');
  await install('b', 'second', '--client', 'copilot');
  const hooks = '.copilot/hooks/freshlist.json';
  expect([await prompt('a', hooks), await prompt('b')]).toEqual(['', '']);
  expect(await listTools(read('.copilot/mcp-config.json').mcpServers.freshlist, at('a'))).toEqual(
    [],
  );
  expect(await prompt('b', hooks)).toContain('Second');
  expect((await json('a', 'hook', 'uninstall', '--client', 'copilot')).changed).toBe(false);
});

test("--settings in a project's own folder sets that project up, for the client whose folder it is", async () => {
  const { at, json, snapshot, read, install, prompt } = makeMachine();
  await install('a', 'vault');
  const found = snapshot();
  const file = 'b/.codex/hooks.json';
  await install('a', 'second', '--settings', at(file));
  expect(read(file).hooks.PreToolUse[0].matcher).toContain('apply_patch');
  expect(await prompt('b', file)).toContain('Second');
  expect(await prompt('a')).toContain('First');
  await json('a', 'hook', 'uninstall', '--settings', at(file));
  expect(snapshot()).toEqual(found);
  expect((await json('a', 'doctor')).agents.setUps).toMatchObject([{ folder: at('a') }]);
});

test('settings that are a link stay one, with their mode, though Freshlist made the file', async () => {
  const { at, json, install } = makeMachine();
  await install('a', 'vault');
  const [link, kept] = [at('.claude/settings.json'), at('b/settings.json')];
  fs.renameSync(link, kept);
  fs.symlinkSync(kept, link);
  fs.chmodSync(kept, 0o640);
  await json('a', 'hook', 'uninstall');
  expect(fs.readFileSync(link, 'utf8')).toBe('{}\n');
  await install('a', 'vault');
  expect([fs.readlinkSync(link), fs.statSync(kept).mode & 0o777]).toEqual([kept, 0o640]);
});

test("the last uninstall leaves the copy that release 0.2.0's hooks in other projects run", async () => {
  const { state, json, install } = makeMachine();
  writeFiles(state, { 'bin/freshlist.cjs': '' });
  await install('a', 'vault');
  await install('a', 'vault');
  await json('a', 'hook', 'uninstall');
  expect(fs.readdirSync(join(state, 'bin'))).toEqual(
    expect.arrayContaining(['freshlist.cjs', 'main.cjs']),
  );
});

test('a damaged set-up is named in its own folder, and an install mends it unless it is a later one', async () => {
  const { state, at, run, install, prompt } = makeMachine();
  await install('a', 'vault');
  const record = join(state, 'set-ups', fs.readdirSync(join(state, 'set-ups'))[0]);
  fs.writeFileSync(record, '{"format": 2}');
  expect((await run('a', 'hook', 'install', '--vault', at('vault'))).stderr).toContain(
    'A later Freshlist',
  );
  fs.writeFileSync(record, '{');
  expect([await prompt('a'), await prompt('b')]).toEqual([expect.stringContaining('damaged'), '']);
  await install('a', 'vault');
  expect(await prompt('a')).toContain('First');
});

test('settings that turn every hook off are named', async () => {
  const { json, install } = makeMachine({
    '.claude/settings.json': { disableAllHooks: true },
    '.gemini/settings.json': { hooksConfig: { enabled: false } },
  });
  const { notices } = await install('a', 'vault');
  expect(notices.filter((notice) => notice.includes('every hook off'))).toHaveLength(2);
  const { installs } = (await json('a', 'doctor')).agents;
  expect(installs.map(({ state }) => state)).toEqual(['off', 'installed', 'off', 'installed']);
});

test("a file of dotfiles that is the user's own stays while a set-up needs it by either name", async () => {
  const { at, json, install, prompt } = makeMachine({
    'b/.claude/settings.json': {},
    '.claude/x': '',
  });
  fs.symlinkSync(at('b/.claude/settings.json'), at('.claude/settings.json'));
  await install('a', 'vault', '--settings', at('b/.claude/settings.json'));
  expect((await json('second', 'hook', 'uninstall')).changed).toBe(false);
  expect(await prompt('a')).toContain('First');
});
