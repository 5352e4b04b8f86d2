// npm start [-- VAULT]: prints the briefing, then opens VS Code with Freshlist on that vault or a demo.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { serveCode } from './lib/code-server.mjs';
import { onPath } from './lib/programs.mjs';
import {
  attempt,
  cli,
  hasDesktop,
  installDependencies,
  node,
  root,
  run,
  scratch,
  vsix,
} from './lib/project.mjs';

const [given] = process.argv.slice(2);
const today = new Date().toLocaleDateString('sv');
// npm runs scripts in the project's root, wherever the user typed the command.
const vault = given
  ? resolve(process.env.INIT_CWD ?? '.', given)
  : join(scratch, 'demo', today, 'Demo');
const env = { [given ? 'FRESHLIST_VAULT' : 'FRESHLIST_DEMO']: vault, FRESHLIST_REVEAL: '1' };
/** The demo leaves out the sources and claims that the user's own variables name. */
const demoEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith('FRESHLIST_')),
  ),
  FRESHLIST_STATE_DIR: join(scratch, 'demo', 'state'),
};

installDependencies();
if (hasDesktop) node('scripts/build.mjs');
else
  run(process.execPath, [join(root, 'scripts', 'package.mjs')], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });

if (!given && !existsSync(vault)) run(process.execPath, [cli, 'demo', vault], { env: demoEnv });
console.log();
if (
  !attempt(process.execPath, [cli, 'list', '--vault', vault], {
    env: given ? process.env : { ...demoEnv, FRESHLIST_CALENDARS: join(vault, 'Calendar.ics') },
  })
)
  process.exit(1);
console.log();

await (hasDesktop ? openDesktop() : serve());

async function openDesktop() {
  const { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } =
    await import('@vscode/test-electron');
  const code =
    onPath('code') ?? resolveCliPathFromVSCodeExecutablePath(await downloadAndUnzipVSCode());
  // On Windows `code` is a batch file, which only a shell can start.
  const shell = process.platform === 'win32';
  const [program, ...args] = [
    code,
    '--new-window',
    `--extensionDevelopmentPath=${resolve(root)}`,
    vault,
  ].map((word) => (shell ? `"${word}"` : word));
  run(program, args, { shell, env: { ...process.env, ...env } });
}

async function serve() {
  // Exiting, where a signal would simply kill, is what stops the server.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit());
  // A signal that is sent to npm alone ends the shell between the two, and never arrives here.
  const { ppid } = process;
  if (process.env.npm_lifecycle_event)
    setInterval(() => process.ppid === ppid || process.exit(), 1000).unref();
  const password = randomBytes(12).toString('base64url');
  const { url } = await serveCode({ home: join(scratch, 'code-server'), vsix, password, env });
  console.log(`There is no display, so VS Code is served on this machine only. Ctrl+C stops it.\n`);
  console.log(`  Address:  ${url}/?folder=${encodeURIComponent(vault).replaceAll('%2F', '/')}`);
  console.log(`  Password: ${password}\n`);
}
