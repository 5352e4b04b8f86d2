// Finds the system programs that the tests and `npm start` need, and installs the missing ones.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { attempt, fail } from './project.mjs';

const CODE_SERVER_VERSION = '4.114.0';

/** Outside the checkout, so that every clone shares the downloads. */
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'freshlist');

const PROGRAMS = {
  git: { apt: 'git', conda: 'git', brew: 'git' },
  jq: { apt: 'jq', conda: 'jq', brew: 'jq' },
  rg: { apt: 'ripgrep', conda: 'ripgrep', brew: 'ripgrep' },
  openssl: { apt: 'openssl', conda: 'openssl', brew: 'openssl' },
  unshare: { apt: 'util-linux', conda: 'util-linux' },
  ip: { apt: 'iproute2', places: ['/usr/sbin/ip', '/sbin/ip'] },
  wine: { apt: 'wine wine64', brew: '--cask wine-stable' },
  sqlite3: { apt: 'sqlite3', conda: 'sqlite', brew: 'sqlite' },
  'redis-server': { apt: 'redis-server', conda: 'redis-server', brew: 'redis' },
  radicale: { apt: 'radicale', brew: 'radicale' },
  chromium: {
    apt: 'chromium',
    brew: '--cask google-chrome',
    aliases: ['chromium-browser', 'google-chrome'],
    places: ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
  },
};

export function onPath(name) {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
    .find((file) => existsSync(file));
}

export function findProgram(name) {
  const { aliases = [], places = [] } = PROGRAMS[name];
  const elsewhere = [...places, join(cache, name, 'bin', name)];
  return [name, ...aliases].map(onPath).find(Boolean) ?? elsewhere.find((file) => existsSync(file));
}

/** By apt as root, else from conda-forge into the cache, else it says how and fails. */
export function needProgram(name) {
  const { apt, conda, brew } = PROGRAMS[name];
  if (!findProgram(name)) installWithApt(apt);
  if (!findProgram(name) && conda) installWithConda(name, conda);
  const file = findProgram(name);
  if (!file) {
    const line =
      process.platform === 'darwin' ? `brew install ${brew}` : `sudo apt-get install ${apt}`;
    fail(`${name} is needed, and could not be installed. Run: ${line}`);
  }
  if (!onPath(name)) process.env.PATH += delimiter + dirname(file);
  return file;
}

/** code-server's own Node and its entry point. Its wrapper script mangles arguments. */
export function findCodeServer() {
  const home = join(cache, `code-server-${CODE_SERVER_VERSION}`);
  const found = {
    node: join(home, 'bin', 'node'),
    entry: join(home, 'share/code-server/out/node/entry.js'),
  };
  return existsSync(found.node) && existsSync(found.entry) ? found : undefined;
}

export function installCodeServer() {
  if (!findCodeServer())
    installWithConda(`code-server-${CODE_SERVER_VERSION}`, `code-server=${CODE_SERVER_VERSION}`);
  return findCodeServer();
}

export const needCodeServer = () =>
  installCodeServer() ??
  fail(
    'With no display, VS Code runs as code-server, which comes from conda-forge.\n' +
      'Install micromamba (https://mamba.readthedocs.io) and run this again, or run:\n' +
      `  conda create -p ${join(cache, `code-server-${CODE_SERVER_VERSION}`)} -c conda-forge code-server=${CODE_SERVER_VERSION}`,
  );

/** Windows' own build of Node, and the folder for Wine's idea of a C: drive. */
export function needWindowsNode() {
  const node = join(cache, 'node-win-64', 'node.exe');
  if (!existsSync(node)) installWithConda('node-win-64', 'nodejs=22', '--platform', 'win-64');
  if (!existsSync(node))
    fail(
      "Windows' Node comes from conda-forge. Install micromamba (https://mamba.readthedocs.io) and run this again.",
    );
  return { node, prefix: join(cache, 'wine') };
}

function installWithApt(name) {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) return;
  console.log(`Installing ${name} with apt…`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  attempt('apt-get', ['update', '-qq'], options);
  attempt(
    'apt-get',
    ['install', '-y', '-qq', '--no-install-recommends', ...name.split(' ')],
    options,
  );
}

function installWithConda(folder, name, ...options) {
  const conda = ['micromamba', 'mamba', 'conda'].map(onPath).find(Boolean);
  if (!conda) return;
  console.log(`Installing ${name} from conda-forge into ${cache}…`);
  attempt(conda, [
    'create',
    '-y',
    '-q',
    '-p',
    join(cache, folder),
    ...options,
    '--override-channels',
    '-c',
    'conda-forge',
    name,
  ]);
}
