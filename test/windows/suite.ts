// The built command line on Windows' own Node. It uses Node's test runner, since Vitest's tools are built for the host.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { writeFiles } from '../support/files';
import { outcomeOf } from '../support/outcome';
import './runner';
import { cli, DAY, makeVault, TODAY } from './vault';

const titles = (tasks) => tasks.map(({ title }) => title);

test('this is Windows', () =>
  assert.deepEqual([process.platform, /^[A-Z]:\\/.test(cli)], ['win32', true]));

test('a vault is read through backslashes, and answered with slashes', async (t) => {
  const vault = makeVault(t, {
    '.obsidian/daily-notes.json': { folder: 'days\\2026' },
    '.freshlist/config.json': { exclude: ['Old\\Attic\\**'] },
    [`Days/2026/${DAY}.md`]: '\ufeff- [ ] Planned\r\n',
    'Work/Deep/Plan.md': `- [ ] Due 📅 ${DAY}\r\n`,
    'Old/Attic/Plan.md': `- [ ] Hidden 📅 ${DAY}\r\n`,
  });
  const { today, sources } = await vault.json('list');
  assert.deepEqual(
    [today.map(({ path }) => path), sources[0].problems],
    [[`Days/2026/${DAY}.md`, 'Work/Deep/Plan.md'], []],
  );
});

test('each kind of write keeps CRLF, and is undone to the byte', async (t) => {
  const files = {
    [TODAY]: '## Tasks\r\n- [ ] One\r\n- [ ] Two\r\n',
    'Projects/Shed.md': '- [ ] Roof\r\n',
    'Inbox/Quote.md': 'Oak\r\n',
  };
  const vault = makeVault(t, files);
  const { today, inbox } = await vault.json('list');
  await vault.json('done', today[0].id);
  await vault.json('move', today[1].id, join(vault.root, 'Projects', 'Shed.md'));
  await vault.json('move', inbox[0].id, 'Shed');
  await vault.json('add', 'New', '--to', 'Areas\\Home.md');
  assert.deepEqual(
    [TODAY, 'Projects/Shed.md', 'Projects/Shed/Quote.md', 'Areas/Home.md'].map(vault.read),
    [
      `## Tasks\r\n- [x] One ✅ ${DAY}\r\n`,
      '- [ ] Roof\r\n- [ ] Two\r\n',
      'Oak\r\n',
      '- [ ] New\n',
    ],
  );
  for (let changes = 0; changes < 4; changes++) await vault.json('undo');
  assert.deepEqual(Object.keys(files).map(vault.read), Object.values(files));
  assert.deepEqual(fs.readdirSync(vault.root).sort(), ['Daily', 'Inbox', 'Projects']);
});

test('a write waits for a program that holds the note for itself', async (t) => {
  const vault = makeVault(t, { [TODAY]: '- [ ] One\r\n' });
  const EXCLUSIVE = 0x10000000;
  const held = fs.openSync(join(vault.root, TODAY), fs.constants.O_RDONLY | EXCLUSIVE);
  assert.throws(vault.read, { code: 'EBUSY' });
  setTimeout(() => fs.closeSync(held), 6000);
  await vault.json('capture', 'Later');
  assert.match(vault.read(), /One[^]+Later/);
});

test('processes that claim and write at once lose nothing', async (t) => {
  const vault = makeVault(t, {
    [TODAY]: [1, 2, 3, 4].map((job) => `- [ ] Job ${job}\r\n`).join(''),
  });
  const answers = await Promise.all(
    ['a', 'b', 'c', 'd', 'e'].map((owner) => vault.json('next', '--claim', owner)),
  );
  const [failing, ...others] = answers.flatMap(({ claim }) => claim ?? []);
  assert.equal(new Set([failing, ...others].map(({ id }) => id)).size, 4);
  await vault.json('renew', failing.id, '--owner', failing.owner);
  await vault.json('release', failing.id, '--owner', failing.owner, '--failed', 'No network');
  await Promise.all(others.map(({ id, owner }) => vault.json('done', id, '--owner', owner)));
  const { claims, stuck } = await vault.json('claims');
  assert.deepEqual(
    [
      vault.read().match(/\[x\]/g).length,
      claims,
      stuck.length,
      (await vault.json('activity')).events.length,
    ],
    [3, [], 1, 8],
  );
});

/** Opens a session with a server, runs `job` with a function that calls a tool, and waits for the server to end. */
async function converse(server, job) {
  const ended = new Promise((done) => server.on('close', done));
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let serial = 0;
  const ask = async (method, params) => (
    send({ id: ++serial, method, params }),
    JSON.parse((await lines.next()).value).result
  );
  const call = async (name, args = {}) =>
    JSON.parse((await ask('tools/call', { name, arguments: args })).content[0].text);
  try {
    await ask('initialize', {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 'test', version: '1' },
    });
    send({ method: 'notifications/initialized' });
    await job(call);
  } finally {
    server.stdin.end();
    await ended;
  }
}

test('the MCP server reads, calls back and writes', async (t) => {
  const vault = makeVault(t, { [TODAY]: '- [ ] One\r\n- [ ] Two\r\n' });
  await converse(vault.start('mcp'), async (call) => {
    const [one, two] = (await call('get_today')).tasks;
    writeFiles(vault.root, { [TODAY]: '- [x] One\r\n- [ ] Two\r\n' });
    const { outdated } = await call('complete_task', { id: two.id });
    assert.deepEqual(outdated, [{ id: one.id, title: 'One', now: 'done' }]);
    assert.deepEqual(titles((await call('get_logbook')).tasks), ['One', 'Two']);
  });
});

test('the installed hook and server run in a bare environment, until they are uninstalled', async (t) => {
  const vault = makeVault(t, { 'Inbox.md': '- [ ] Brief me\r\n' });
  await vault.json('next', '--claim', 'agent');
  const installs = [await vault.json('hook', 'install'), await vault.json('hook', 'install')];
  assert.deepEqual(
    installs.map(({ changed }) => changed),
    [true, false],
  );
  const { hooks } = JSON.parse(
    fs.readFileSync(join(vault.home, '.claude', 'settings.json'), 'utf8'),
  );
  const [installed] = hooks.UserPromptSubmit[0].hooks;
  assert.equal(installed.args, undefined);

  // Wine has no PowerShell, so the test starts the launcher that the command names.
  const { code, stdout } = await outcomeOf(
    spawn('cmd.exe', ['/d', '/c', '.\\freshlist.cmd', 'hook', '--client', 'claude'], {
      env: vault.bare,
      cwd: join(vault.env.FRESHLIST_STATE_DIR, 'bin'),
    }),
    JSON.stringify({ hook_event_name: 'UserPromptSubmit', cwd: vault.root }),
  );
  assert.equal(code, 0);
  assert.match(
    JSON.parse(stdout).hookSpecificOutput.additionalContext,
    /100% 日記[^]+"Brief me", claimed by "agent"/,
  );

  // An editor spells a folder's drive in lower case.
  const cwd = vault.root.replace(/^\w/, (drive) => drive.toLowerCase());
  const servers = join(vault.home, '.claude.json');
  const { command, args, env } = JSON.parse(fs.readFileSync(servers, 'utf8')).mcpServers.freshlist;
  const server = spawn(command, args, { cwd, env: { ...vault.bare, ...env } });
  await converse(server, async (call) =>
    assert.deepEqual(titles((await call('get_inbox')).tasks), ['Brief me']),
  );

  await vault.json('hook', 'uninstall');
  assert.deepEqual([servers, join(vault.home, '.claude')].filter(fs.existsSync), []);
});
