// The command line and the MCP server, each beside the least that its job could cost.
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { needCodeServer, needProgram } from '../../scripts/lib/programs.mjs';
import { cli, scratch } from '../../scripts/lib/project.mjs';
import { writeFiles } from '../support/files';
import { printRatio, sideBySide } from './measure';
import { TODAY } from './vault';

const envFor = (vault) => ({
  PATH: process.env.PATH,
  OBSIDIAN_VAULT_PATH: vault,
  FRESHLIST_STATE_DIR: `${vault}-state`,
});

async function serve(command, args, vault) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StdioClientTransport({ command, args, env: envFor(vault), stderr: 'ignore' }),
  );
  const caller =
    (name, args = {}) =>
    async () => {
      const result = await client.callTool({ name, arguments: args });
      if (result.isError) throw new Error(result.content[0].text);
      return () => JSON.parse(result.content[0].text);
    };
  return { caller, close: () => client.close() };
}

function statEveryNote(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) statEveryNote(`${folder}/${entry.name}`);
    else statSync(`${folder}/${entry.name}`);
  }
}

const READ_EVERY_NOTE = `
  const fs = require('fs');
  const buffer = Buffer.allocUnsafe(1 << 20);
  (function walk(folder) {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory()) walk(folder + '/' + entry.name);
      else {
        const file = fs.openSync(folder + '/' + entry.name, 'r');
        fs.readSync(file, buffer);
        fs.closeSync(file);
      }
    }
  })(process.env.OBSIDIAN_VAULT_PATH)`;

/** Returns a job that changes today's note, and one that puts the note back. */
function editsIn(vault) {
  const [file, text] = [join(vault, TODAY), readFileSync(join(vault, TODAY), 'utf8')];
  let edits = 0;
  // The note is dated back, so that the read does not wait to see whether the save has ended.
  const save = (to) => {
    writeFileSync(file, to);
    utimesSync(file, 0, Date.now() / 1000 - 60);
  };
  return { edit: () => save(`- [ ] Added ${++edits}\n${text}`), restore: () => save(text) };
}

export async function warm(vault, size) {
  const server = await serve(process.execPath, [cli, 'mcp'], vault);
  const { edit, restore } = editsIn(vault);
  const suggest = server.caller('suggest_next');
  const [, edited, unchanged, stat] = await sideBySide(
    [edit, suggest, suggest, () => statEveryNote(vault)],
    {
      rounds: size > 10_000 ? 11 : 101,
      warmUp: 8,
    },
  );
  restore();
  await server.close();
  const beside = `${size} notes, beside listing and stat-ing`;
  printRatio(`suggest_next after an edit, ${beside}`, [edited, stat]);
  printRatio(`suggest_next, nothing changed, ${beside}`, [unchanged, stat]);
  return edited;
}

export async function bursts(vault, size) {
  const server = await serve(process.execPath, [cli, 'mcp'], vault);
  const atOnce = (calls, call) => () =>
    Promise.all(Array.from({ length: calls }, (_, index) => call(index)));
  const suggest = (index) => server.caller('suggest_next', { limit: 1 + index })();
  const [same, different, one] = await sideBySide(
    [atOnce(50, () => suggest(2)), atOnce(50, suggest), atOnce(1, () => suggest(2))],
    { rounds: 11, warmUp: 3 },
  );
  printRatio(`50 equal calls at once, ${size} notes, beside one`, [same, one]);
  printRatio(`50 different calls at once, ${size} notes, beside one`, [different, one]);
  const claim = (index) => server.caller('suggest_next', { claim: `agent ${index}`, ttl: 0.001 })();
  printRatio(
    '200 claims at once, beside 25',
    await sideBySide([atOnce(200, claim), atOnce(25, claim)], { rounds: 5, warmUp: 1 }),
  );
  await server.close();
}

export async function query(vault, size) {
  const server = await serve(process.execPath, [cli, 'mcp'], vault);
  const text = 'not done\nsort by due\nsort by priority\ngroup by folder';
  // A server keeps the result of a query that it has run, and each new limit makes another query.
  let limit = 1_000_000;
  const { edit, restore } = editsIn(vault);
  const [, edited, again, anew, stat] = await sideBySide(
    [
      edit,
      server.caller('find_tasks', { query: text }),
      server.caller('find_tasks', { query: text }),
      () => server.caller('find_tasks', { query: `${text}\nlimit ${++limit}` })(),
      () => statEveryNote(vault),
    ],
    { rounds: 51, warmUp: 8 },
  );
  restore();
  await server.close();
  const what = `A sorted and grouped query, ${size} notes, beside listing and stat-ing`;
  printRatio(`${what}: after an edit`, [edited, stat]);
  printRatio(`${what}: asked again`, [again, stat]);
  printRatio(`${what}: never asked before`, [anew, stat]);
}

const program =
  (vault, command, ...args) =>
  () =>
    execFileSync(command, args, { env: envFor(vault), maxBuffer: Infinity });

const nodeIn =
  (vault) =>
  (...args) =>
    program(vault, process.execPath, ...args);

export async function cold(vault, size) {
  const node = nodeIn(vault);
  const [ours, read, ripgrep] = await sideBySide(
    [
      node(cli, 'next', '--json'),
      node('-e', READ_EVERY_NOTE),
      program(vault, needProgram('rg'), '--no-config', '--count', '--fixed-strings', '[ ] ', vault),
    ],
    { rounds: size > 10_000 ? 5 : 21, warmUp: 2 },
  );
  const what = `next --json, a cold process, ${size} notes`;
  printRatio(`${what}, beside reading every note`, [ours, read]);
  printRatio(`${what}, beside ripgrep counting open checkboxes`, [ours, ripgrep]);
  return ours;
}

export async function edited(vault, size) {
  const node = nodeIn(vault);
  const { edit, restore } = editsIn(vault);
  const [, ours, read] = await sideBySide(
    [edit, node(cli, 'next', '--json'), node('-e', READ_EVERY_NOTE)],
    { rounds: 11, warmUp: 1 },
  );
  restore();
  printRatio(`next --json after an edit, ${size} notes, beside reading every note`, [ours, read]);
}

export async function unindexed(vault, size) {
  const node = nodeIn(vault);
  const first = () => {
    rmSync(`${vault}-state`, { recursive: true, force: true });
    node(cli, 'next', '--json')();
  };
  printRatio(
    `next --json with nothing saved, ${size} notes, beside reading every note`,
    await sideBySide([first, node('-e', READ_EVERY_NOTE)], { rounds: 5, warmUp: 0 }),
  );
}

export async function start(vault) {
  const node = nodeIn(vault);
  printRatio(
    'next --json, a cold process, one note, beside node -e 0',
    await sideBySide([node(cli, 'next', '--json'), node('-e', '0')], { rounds: 41, warmUp: 2 }),
  );
}

export async function guard(vault) {
  const env = { ...envFor(vault), HOME: `${vault}-home` };
  const run = (args, input) => () =>
    execFileSync(process.execPath, args, { env, input, cwd: vault });
  run([cli, 'hook', 'install', '--client', 'claude'])();
  for (const [tool_name, tool_input] of [
    ['Write', { file_path: join(vault, 'main.c'), content: 'int x;\n' }],
    ['Bash', { command: 'cc -o main main.c && ./main | tee out.txt' }],
  ]) {
    const event = { hook_event_name: 'PreToolUse', session_id: 'one', cwd: vault };
    const input = JSON.stringify({ ...event, tool_name, tool_input });
    printRatio(
      `The guard before ${tool_name}, on a file that is no note, beside node -e 0`,
      await sideBySide([run([cli, 'hook', '--client', 'claude'], input), run(['-e', '0'], input)], {
        rounds: 41,
        warmUp: 2,
      }),
    );
  }
  run([cli, 'hook', 'uninstall'])();
}

export async function tick(vault, size) {
  const server = await serve(process.execPath, [cli, 'mcp'], vault);
  const { id } = (await server.caller('suggest_next')())().suggestions[0].task;
  const tickAndUndo = async () => {
    const { receipt } = (await server.caller('complete_task', { id })())();
    await server.caller('undo', { receipt })();
  };
  const times = await sideBySide([tickAndUndo, () => statEveryNote(vault)], {
    rounds: 31,
    warmUp: 5,
  });
  await server.close();
  printRatio(`A tick and its undo, ${size} notes, beside listing and stat-ing`, times);
}

export async function besidePara(vault) {
  const home = join(scratch, 'para-vault-mcp');
  const para = join(home, 'node_modules/@robertwtucker/para-vault-mcp/dist/index.js');
  if (!existsSync(para)) {
    writeFiles(home, { 'package.json': {} });
    execFileSync(
      'npm',
      ['install', '--prefix', home, '--ignore-scripts', '@robertwtucker/para-vault-mcp@0.5.0'],
      { stdio: 'ignore' },
    );
  }
  // It needs Node 22, which code-server brings along.
  const { node } = needCodeServer();
  const servers = [await serve(node, [cli, 'mcp'], vault), await serve(node, [para], vault)];
  for (const [tool, args] of [
    ['find_project'],
    ['next_action'],
    ['daily_review_status', { include_body: true, include_previous_body: true }],
  ]) {
    printRatio(
      `${tool}, beside para-vault-mcp`,
      await sideBySide(
        servers.map(({ caller }) => caller(tool, args)),
        { rounds: 201, warmUp: 30 },
      ),
    );
  }
  await Promise.all(servers.map(({ close }) => close()));
}
