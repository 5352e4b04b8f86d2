// Only Node's own modules may be imported here: this is what installs the others.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cli = join(root, 'dist', 'cli.js');
export const vsix = join(root, 'freshlist.vsix');

/** For what the scripts and tests generate. Deleting it loses nothing. */
export const scratch = join(root, '.cache');

export const hasDesktop =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

export const attempt = (program, args, options) =>
  spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;

export function run(program, args, options) {
  if (!attempt(program, args, options)) fail(`This failed: ${program} ${args.join(' ')}`);
}

/** Runs a file of the project, or of a dependency, with this Node. That needs no shell on Windows. */
export const node = (file, ...args) => run(process.execPath, [join(root, file), ...args]);

/** Installs the dependencies, unless they are there and no older than the lock file. */
export function installDependencies() {
  const installed = join(root, 'node_modules', '.package-lock.json');
  const changedAt = (file) => statSync(file).mtimeMs;
  if (existsSync(installed) && changedAt(installed) >= changedAt(join(root, 'package-lock.json')))
    return;
  run('npm', ['ci', '--global=false', '--dry-run=false', '--include=dev', '--ignore-scripts'], {
    shell: process.platform === 'win32',
  });
}
