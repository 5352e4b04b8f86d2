import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { needCodeServer } from './programs.mjs';

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'remote.autoForwardPorts': false,
  'remote.autoForwardPortsSource': 'output',
  'json.schemaDownload.enable': false,
  'git.openRepositoryInParentFolders': 'never',
};

/**
 * Serves VS Code on a free port of the loopback address, with all of its own files under `home`.
 * With no password, every local user gets a terminal, so that is for tests only.
 */
export async function serveCode({ home, vsix, password, settings, env }) {
  const { node, entry } = needCodeServer();
  const userSettings = join(home, 'data', 'User', 'settings.json');
  mkdirSync(join(home, 'data', 'User'), { recursive: true });
  if (settings || !existsSync(userSettings)) {
    writeFileSync(userSettings, JSON.stringify({ ...QUIET_SETTINGS, ...settings }, null, 2));
  }
  writeFileSync(join(home, 'config.yaml'), `auth: ${password ? 'password' : 'none'}\n`);

  const args = [
    entry,
    '--user-data-dir',
    join(home, 'data'),
    '--extensions-dir',
    join(home, 'extensions'),
    '--config',
    join(home, 'config.yaml'),
  ];
  // These would override the address and the password that are chosen here.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(?:PORT|HASHED_PASSWORD|CODE_SERVER_.*|VSCODE_.*)$/.test(name),
  );
  const options = {
    env: {
      ...Object.fromEntries(inherited),
      EXTENSIONS_GALLERY: '{}',
      ...(password && { PASSWORD: password }),
      ...env,
    },
  };
  if (vsix)
    execFileSync(node, [...args, '--install-extension', vsix, '--force'], {
      ...options,
      stdio: 'pipe',
    });

  const flags = [
    '--bind-addr',
    '127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-workspace-trust',
    '--disable-proxy',
  ];
  // A process group of its own, so that stopping it also ends the extension hosts that it starts.
  const server = spawn(node, [...args, ...flags], {
    ...options,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const stop = () => {
    process.off('exit', stop);
    try {
      process.kill(-server.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  process.once('exit', stop);

  let output = '';
  const url = await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (chunk) => {
        output = (output + chunk).slice(-10_000);
        const [, address] = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(output) ?? [];
        if (address) resolve(address);
      });
    }
    server.on('error', reject);
    server.on('exit', () => reject(new Error(`code-server ended before it listened:\n${output}`)));
  });
  return { url, stop };
}
