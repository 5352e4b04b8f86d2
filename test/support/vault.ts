import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openApp } from '../../src/app/app';
import { allTasks, briefing } from '../../src/day/briefing';
import { builtCli } from './build';
import { writeFiles } from './files';
import { outcomeOf } from './outcome';

/** Every test's day, unless it says otherwise: a Wednesday. */
export const DAY = '2026-05-13';
export const NOW = `${DAY}T10:00:00Z`;
export const TODAY = `Daily/${DAY}.md`;

/** After this long, a note's stats are trusted to show any change. */
export const PAST_ANY_CLOCK_MS = 2100;

export const dueToday = (title) => `- [ ] ${title} 📅 ${DAY}\n`;
export const note = (...lines) => `${lines.join('\n')}\n`;
export const titles = (tasks) => tasks.map((each) => (each.task ?? each).title);
export const plugin = (id, settings) => ({
  '.obsidian/community-plugins.json': [id],
  [`.obsidian/plugins/${id}/data.json`]: settings,
});

export function tempFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'freshlist-test-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A vault on disk, with the app opened on it in this process and the built command line at hand. */
export function makeVault(
  files = {},
  { name = 'vault', now = NOW, token = 'secret-token', env = {}, ...connections } = {},
) {
  const home = tempFolder();
  const root = join(home, name);
  const stateFolder = join(home, 'state');
  fs.mkdirSync(root);
  writeFiles(root, files);

  const open = (more = {}, moreOfHost = {}) => {
    const host = {
      now: now ? Date.parse(now) : undefined,
      token: async () => token,
      ...moreOfHost,
    };
    const { things, github, ...rest } = { ...connections, ...more };
    const sources = { things, github: github && { apiUrl: github.apiUrl } };
    const verify = github?.verify ?? true;
    const app = openApp(
      {
        vaults: [root],
        stateFolder,
        sources,
        verify,
        ...rest,
      },
      host,
    );
    onTestFinished(() => app.close());
    return app;
  };
  const vault = {
    home,
    root,
    stateFolder,
    open,
    app: open(),
    env: {
      PATH: process.env.PATH,
      HOME: home,
      TZ: 'UTC',
      FRESHLIST_STATE_DIR: stateFolder,
      ...env,
    },
    flags: ['--vault', root, ...(now ? ['--now', now] : [])],
    file: (path) => join(root, path),
    read: (path = TODAY) => fs.readFileSync(join(root, path), 'utf8'),
    write: (more) => writeFiles(root, more),
    briefing: () => briefing(vault.app),
    problems: async () => (await vault.briefing()).sources.flatMap(({ problems }) => problems),
    async idOf(title) {
      const { today, inbox } = await vault.briefing();
      return [...today, ...inbox, ...(await allTasks(vault.app)).tasks].find(
        (task) => task.title === title,
      ).id;
    },
    start: (args, options = {}) =>
      spawn(process.execPath, [builtCli(), ...vault.flags, ...args], {
        env: vault.env,
        cwd: home,
        ...options,
      }),
    run: (...args) => outcomeOf(vault.start(args)),
    async json(...args) {
      const { code, stdout, stderr } = await vault.run(...args, '--json');
      if (code !== 0) throw new Error(`Exit ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },

    /** Root ignores permissions, so under root this hands the vault to a user who cannot. */
    runUnprivileged(...args) {
      const copy = join(home, 'dist', 'cli.js');
      fs.cpSync(dirname(builtCli()), dirname(copy), { recursive: true });
      const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
      if (user.uid) {
        for (const path of ['', ...fs.readdirSync(home, { recursive: true })])
          fs.lchownSync(join(home, path), user.uid, user.gid);
      }
      return outcomeOf(
        spawn(process.execPath, [copy, ...vault.flags, ...args], {
          env: vault.env,
          cwd: home,
          ...user,
        }),
      );
    },
  };
  return vault;
}

/** Puts a shell script first on the PATH of the vault's command line. */
export function addProgram(vault, name, script) {
  const file = join(vault.home, 'bin', name);
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vault.env.PATH = `${dirname(file)}:${process.env.PATH}`;
}
