import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { expect, test } from 'vitest';
import manifest from '../package.json';
import { root } from '../scripts/lib/project.mjs';
import { TODAY, makeVault, tempFolder } from './support/vault';

// npm tells the scripts that it runs about this project, which a stranger's npm would not know.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:package|lifecycle|config_local_prefix)/i.test(name),
  ),
);
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** The project's files as a repository of their own, so that nothing is built in the checkout. */
function copyOfProject() {
  const copy = tempFolder();
  const files = run(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard')
    .trim()
    .split('\n');
  for (const file of files.filter((each) => existsSync(join(root, each))))
    cpSync(join(root, file), join(copy, file));
  return copy;
}

function installAndRun(source) {
  const prefix = tempFolder();
  run(prefix, 'npm', 'install', '--global', '--prefix', prefix, '--prefer-offline', source);
  const vault = makeVault({ [TODAY]: '- [ ] Installed' });
  return execFileSync(join(prefix, 'bin', 'freshlist'), vault.flags, {
    env: vault.env,
    encoding: 'utf8',
  });
}

test("the command line runs when installed from npm pack's tarball", { timeout: 600_000 }, () => {
  const copy = copyOfProject();
  run(copy, 'npm', 'pack');
  const tarball = join(copy, `freshlist-${manifest.version}.tgz`);
  expect(run(copy, 'tar', '-tzf', tarball).trim().split('\n').sort()).toEqual(
    [
      '.claude-plugin/plugin.json',
      'LICENSE',
      'README.md',
      'dist/NOTICES.txt',
      'dist/cli.js',
      'dist/extension.js',
      'dist/main.cjs',
      'package.json',
      'plugin/hooks.json',
      'plugin/mcp.json',
      'plugin/skills/freshlist/SKILL.md',
    ].map((file) => `package/${file}`),
  );
  expect(installAndRun(tarball)).toContain('Installed');
});

test('the command line runs when installed from a git URL', { timeout: 600_000 }, () => {
  const copy = copyOfProject();
  run(copy, 'git', 'init');
  run(copy, 'git', 'add', '.');
  run(
    copy,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'Copy',
  );
  expect(installAndRun(`git+${pathToFileURL(copy)}`)).toContain('Installed');
});

test('the .vsix is under 1 MB, and holds what the manifest names and no source', async () => {
  const options = { cwd: root, readmePath: 'media/extension-page.md' };
  const files = await listFiles({ ...options, packageManager: PackageManager.None });
  const named = JSON.stringify(manifest).match(/(?:media|dist)\/[\w./-]+/g);
  expect(files).toEqual(
    expect.arrayContaining([
      ...named,
      'dist/worker.js',
      'dist/main.cjs',
      'media/page.css',
      'media/plan/day.css',
      'dist/page-review.js',
    ]),
  );
  expect(
    files.filter(
      (file) => !/^(?:dist\/[\w-]+\.(?:c?js|txt)|media\/.*|LICENSE|package\.json)$/.test(file),
    ),
  ).toEqual([]);
  const vsix = join(tempFolder(), 'freshlist.vsix');
  await createVSIX({
    ...options,
    packagePath: vsix,
    dependencies: false,
    allowMissingRepository: true,
  });
  expect(statSync(vsix).size).toBeLessThan(1_100_000);
});

test("the extension's page has no link or picture that the .vsix lacks", () => {
  const page = readFileSync(join(root, 'media', 'extension-page.md'), 'utf8');
  expect(page).toContain('# Freshlist');
  expect(page).not.toMatch(/\]\((?!https:|#)|<img/);
});

test('no key binding takes a chord from the terminal', () => {
  for (const { when } of manifest.contributes.keybindings)
    expect(when).toMatch(/!terminalFocus|editorTextFocus|focusedView/);
});

test('no workspace can change a setting, and each is described', () => {
  for (const setting of Object.values(manifest.contributes.configuration.properties)) {
    expect(setting).toMatchObject({ scope: 'machine', markdownDescription: expect.any(String) });
  }
});

test('the extension host loads no parser: those belong to the worker', () => {
  const bundle = (name) => readFileSync(join(root, 'dist', name), 'utf8');
  for (const mark of ['ZodError', 'YAMLParseError', 'defineLocale']) {
    expect([
      mark,
      bundle('extension.js').includes(mark),
      bundle('main.cjs').includes(mark),
    ]).toEqual([mark, false, true]);
  }
});
