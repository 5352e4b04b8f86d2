import { spawn } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { root } from '../../scripts/lib/project.mjs';
import { connect, launchFor } from '../../src/app/connections';
import { SOURCES } from '../../src/sources';
import { findAddressSetting } from '../../src/sources/contract/row';
import { writeFiles } from '../support/files';
import { outcomeOf } from '../support/outcome';
import { makeVault, note, tempFolder, titles, TODAY } from '../support/vault';

/** Builds a copy of the source that has one more folder in sources/ and one more row in the table. */
async function buildWithSource(name, outfile) {
  const project = tempFolder();
  const copy = join(project, 'src');
  cpSync(join(root, 'src'), copy, { recursive: true });
  for (const file of ['package.json', 'media'])
    cpSync(join(root, file), join(project, file), { recursive: true });
  const table = readFileSync(join(copy, 'sources', 'index.ts'), 'utf8');
  const readAdded = (file) =>
    readFileSync(join(root, 'test', 'support', name, file), 'utf8').replaceAll(
      '../../../src/',
      '../../',
    );
  writeFiles(join(copy, 'sources'), {
    [`${name}/row.ts`]: readAdded('row.ts'),
    [`${name}/source.ts`]: readAdded('source.ts'),
    'index.ts': table.replace(
      /export const SOURCES.*= \[/,
      (start) => `import { row as added } from './${name}/row';\n${start}added, `,
    ),
  });
  await build({
    stdin: { contents: "require('./main').startCommandLine(() => {})", resolveDir: copy },
    outfile,
    bundle: true,
    platform: 'node',
    loader: { '.md': 'text' },
    nodePaths: [join(root, 'node_modules')],
  });
}

test('a source that is added as one row is listed, ranked, claimed, finished and undone', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Local', '- [ ] shopping://item#0') });
  const [script, file] = [join(vault.home, 'cli.js'), join(vault.home, 'shopping.json')];
  await buildWithSource('shopping', script);
  writeFileSync(
    file,
    JSON.stringify([
      { title: 'Milk', status: 'open', priority: 'lowest' },
      { title: 'Bread', status: 'open', priority: 'highest' },
    ]),
  );
  const run = async (...args) => {
    const env = { ...vault.env, SHOPPING_FILE: file };
    const child = spawn(process.execPath, [script, ...vault.flags, '--shopping', ...args], { env });
    const { stdout, stderr, code } = await outcomeOf(child);
    expect(code, stderr).toBe(0);
    return stdout;
  };
  const json = async (...args) => JSON.parse(await run(...args, '--json'));
  const statusOfBread = () => JSON.parse(readFileSync(file, 'utf8'))[1].status;

  expect(await run('--help')).toMatch(/--shopping +read a shopping list/);
  expect(await run('list')).toContain('Shopping: read at');
  const listed = await json('list');
  expect(titles(listed.today)).toEqual(['Local', 'Milk', 'Bread']);
  expect(titles(listed.omitted)).toEqual(['shopping://item#0']);
  expect(titles(listed.next)).toEqual(['Bread', 'Local', 'Milk']);

  expect((await json('next', '--claim', 'agent')).claim).toMatchObject({ id: 'item#1' });
  expect(titles((await json('list')).next)).toEqual(['Local', 'Milk']);

  expect((await json('done', 'item#1')).task).toMatchObject({ title: 'Bread', status: 'done' });
  expect(statusOfBread()).toBe('done');
  await run('undo');
  expect(statusOfBread()).toBe('open');
  // Finishing released the claim, so the task is free again.
  expect(titles((await json('list')).next)[0]).toBe('Bread');
});

test('the manifest has the settings and commands of each row, and no settings of another', () => {
  const { configuration, commands } = manifest.contributes;
  const declared = Object.entries(configuration.properties)
    .filter(
      ([name]) =>
        name.endsWith('.enabled') ||
        SOURCES.some((row) => name.startsWith(`freshlist.${row.name}.`)),
    )
    .map(([name, { type, scope }]) => [name, type, scope]);
  // Machine scope keeps a workspace from pointing a token at another host.
  expect(declared).toEqual(
    SOURCES.filter((row) => !findAddressSetting(row)).flatMap(({ name, settings }) => [
      [`freshlist.${name}.enabled`, 'boolean', 'machine'],
      ...settings
        .filter(({ isVariableOnly }) => !isVariableOnly)
        .map(({ key }) => [`freshlist.${name}.${key}`, 'string', 'machine']),
    ]),
  );
  const titleOf = (id) => commands.find(({ command }) => command === `freshlist.${id}`)?.title;
  for (const { connectCommand, title } of SOURCES)
    expect(titleOf(connectCommand)).toBe(`Connect ${title}`);
});

test("a front end's setting outranks the environment, and another process is given no password", () => {
  const connections = connect(
    {
      vaults: [],
      isOn: (source) => source === 'github',
      setting: (source) => (source === 'github' ? 'https://me:secret@hub.example/api/v3' : ''),
    },
    { GITHUB_API_URL: 'https://other.example', FRESHLIST_THINGS: 'yes', THINGSDB: 'main.sqlite' },
  );
  expect(launchFor(connections)).toEqual({
    flags: ['--no-vault', '--things', '--github'],
    env: { THINGSDB: resolve('main.sqlite'), GITHUB_API_URL: 'https://hub.example/api/v3' },
  });
});

test("VS Code's sign-in is used only for the host that issued it", () => {
  const { providerFor } = SOURCES.find(({ name }) => name === 'github').token.signIn;
  const urls = [
    undefined,
    'https://api.github.com',
    'https://hub.example/api/v3',
    'https://other.example',
    'nonsense',
  ];
  expect(urls.map((apiUrl) => providerFor({ apiUrl }, () => 'https://hub.example'))).toEqual([
    'github',
    'github',
    'github-enterprise',
    undefined,
    undefined,
  ]);
});
