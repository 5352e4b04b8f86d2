// The only way in which the suite starts a program: in a home of its own, with nothing inherited.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram, onPath } from '../../../scripts/lib/programs.mjs';
import { root } from '../../../scripts/lib/project.mjs';
import { outcomeOf } from '../../support/outcome';

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export function requireLoopbackOnly(interfaces = networkInterfaces()) {
  const others = Object.keys(interfaces).filter((name) =>
    interfaces[name].some(({ internal }) => !internal),
  );
  if (others.length > 0)
    throw new Error(
      `No client is started while ${others.join(', ')} can be reached. Run: npm run test:clients`,
    );
}

/** A sandbox makes its own home, so no test can point a client at a real one. */
export class Sandbox {
  readonly folder: string;
  readonly home: string;
  private readonly running = new Map<number, Promise<Outcome>>();

  constructor() {
    requireLoopbackOnly();
    this.folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'freshlist-test-')));
    this.home = this.makeFolder('home');
    const programs = {
      node: process.execPath,
      git: findProgram('git'),
      npm: onPath('npm'),
      prettier: join(root, 'node_modules/prettier/bin/prettier.cjs'),
    };
    for (const [name, file] of Object.entries(programs))
      fs.symlinkSync(file, join(this.makeFolder('bin'), name));
  }

  makeFolder(name: string) {
    const folder = join(this.folder, name);
    fs.mkdirSync(folder, { recursive: true });
    return folder;
  }

  addProgram(name: string, script: string) {
    fs.writeFileSync(join(this.makeFolder('bin'), name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }

  run([program, ...args]: string[], cwd: string, variables = {}): Promise<Outcome> {
    const env = {
      ...variables,
      HOME: this.home,
      PATH: `${this.makeFolder('bin')}:/usr/bin:/bin`,
      TMPDIR: this.makeFolder('tmp'),
      LANG: 'C.UTF-8',
      TZ: 'UTC',
    };
    // The program leads a process group, so that its servers and shells can be ended with it.
    const child = spawn(program, args, { cwd, env, detached: true });
    const outcome = outcomeOf(child) as Promise<Outcome>;
    this.running.set(child.pid, outcome);
    child.on('exit', () => this.running.delete(child.pid));
    return outcome;
  }

  async remove() {
    for (const pid of this.running.keys()) process.kill(-pid, 'SIGKILL');
    await Promise.all(this.running.values());
    // Codex's server is in another group, and writes its cache as it ends. Each retry of `rm` empties the folder again.
    await fs.promises.rm(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
