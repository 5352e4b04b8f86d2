// The built product, from outside. support/vault.ts is not used, because it imports src/, and these
// tests have to outlast any change there.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import { writeFiles } from '../support/files';
import { startGitHub } from '../support/github';
import { packed, startThings } from '../support/things';

/** A Wednesday. */
export const DAY = '2026-05-13';
export const NOW = `${DAY}T10:00:00Z`;
export const TODAY = `Daily/${DAY}.md`;
export const TOKEN = 'secret-token';

export const titles = (tasks) => tasks.map((each) => (each.task ?? each).title);

/** The text of every file in a folder, by its path. */
export const filesIn = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .filter((path) => fs.statSync(join(folder, path)).isFile())
      .map((path) => [path, fs.readFileSync(join(folder, path), 'utf8')]),
  );

/** A home folder with a vault in it. Every run must exit with 0, or it throws. */
export function makeHome(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'freshlist-test-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  const [vault, state] = [join(folder, 'vault'), join(folder, 'state')];
  fs.mkdirSync(vault);
  writeFiles(vault, files);
  const flags = ['--vault', vault, '--now', NOW];
  const home = {
    folder,
    vault,
    state,
    env: { PATH: process.env.PATH, HOME: folder, TZ: 'UTC', FRESHLIST_STATE_DIR: state },
    read: (path) => fs.readFileSync(join(vault, path), 'utf8'),
    async exec(program, args, { env = {}, cwd = folder, input = '' } = {}) {
      const run = promisify(execFile)(program, args, { env: { ...home.env, ...env }, cwd });
      run.child.stdin.on('error', () => {}).end(input);
      return (await run).stdout;
    },
    /** With these arguments and no others. */
    bare: (args, options = {}) => home.exec(process.execPath, [cli, ...args], options),
    json: async (...args) => JSON.parse(await home.bare([...args, ...flags, '--json'])),
    async mcp(...more) {
      const client = new Client({ name: 'test', version: '1' });
      const server = {
        command: process.execPath,
        args: [cli, 'mcp', ...flags, ...more],
        env: home.env,
      };
      await client.connect(new StdioClientTransport(server));
      onTestFinished(() => client.close());
      return client;
    },
  };
  return home;
}

/** Issue 1 is due, 2 has my comment, and 3 was closed today. */
export async function addGitHub(home) {
  const hub = await startGitHub(3);
  onTestFinished(hub.stop);
  // Whole issues with no port in them, since the stored ETags are hashes of these very bytes.
  hub.issues = [
    { labels: [{ name: 'bug' }], milestone: { due_on: `${DAY}T07:00:00Z` }, body: 'It stops.' },
    { comments: 1 },
    { state: 'closed', state_reason: 'completed', closed_at: `${DAY}T08:00:00Z` },
  ].map((fields, index) => ({
    number: index + 1,
    title: `Bug ${index + 1}`,
    state: 'open',
    html_url: `https://github.com/team/tool/issues/${index + 1}`,
    repository_url: 'https://github.example/repos/team/tool',
    assignees: [{ login: 'Dev' }],
    comments: 0,
    created_at: '2026-05-11T00:00:00Z',
    updated_at: '2026-05-11T00:00:00Z',
    ...fields,
  }));
  hub.comment(2, 'Dev', `${DAY}T09:58:00Z`);
  Object.assign(home.env, { GITHUB_API_URL: hub.url, GH_ENTERPRISE_TOKEN: TOKEN });
  return hub;
}

export async function addThings(home) {
  home.env.THINGSDB = join(home.folder, 'main.sqlite');
  const things = await startThings(home.env.THINGSDB);
  onTestFinished(things.stop);
  await things.add('Garden', { type: 1, uuid: 'garden' });
  const dates = { startDate: packed(DAY), deadline: packed('2026-05-20') };
  await things.add('Mow', { ...dates, project: 'garden' });
  await things.sql(`INSERT INTO TMTag VALUES ('t', 'Outside');
    INSERT INTO TMTaskTag SELECT uuid, 't' FROM TMTask WHERE title = 'Mow'`);
  await things.add('Buy seeds', { start: 0 });
  await things.add('Rake');
  await things.finish('Rake', Date.parse(NOW));
}
