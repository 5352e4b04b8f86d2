// This file knows where each client keeps its settings. The plugin's hook loads it, so it stays light.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type { Environment } from '../../disk/state';
import { findClient, type ClientName } from '../clients';
import { resolveFolder } from '../../disk/real-path';

export type SetUpPart = 'hooks' | 'server';

/** This is one of a client's settings files, with the parts of a set-up that belong in it. */
export interface ClientFile {
  client: ClientName;
  file: string;
  parts: SetUpPart[];
}

type ClientPaths = Record<'folder' | SetUpPart, string>;

const inFolder = (folder: string, hooks: string, server: string): ClientPaths => ({
  folder,
  hooks: resolve(folder, hooks),
  server: resolve(folder, server),
});

const CLIENT_PATHS: Record<ClientName, (env: Environment) => ClientPaths> = {
  claude: ({ CLAUDE_CONFIG_DIR: own }) =>
    own
      ? inFolder(own, 'settings.json', '.claude.json')
      : inFolder(join(homedir(), '.claude'), 'settings.json', '../.claude.json'),
  codex: (env) =>
    inFolder(env.CODEX_HOME || join(homedir(), '.codex'), 'hooks.json', 'config.toml'),
  gemini: (env) =>
    inFolder(join(env.GEMINI_CLI_HOME || homedir(), '.gemini'), 'settings.json', 'settings.json'),
  copilot: (env) =>
    inFolder(
      env.COPILOT_HOME || join(homedir(), '.copilot'),
      'hooks/freshlist.json',
      'mcp-config.json',
    ),
};

export function listClientFiles(client: ClientName, env: Environment): ClientFile[] {
  const { hooks, server } = CLIENT_PATHS[client](env);
  if (hooks === server) return [{ client, file: hooks, parts: ['hooks', 'server'] }];
  return [
    { client, file: hooks, parts: ['hooks'] },
    { client, file: server, parts: ['server'] },
  ];
}

/** Release 0.2.0 put one project's hook here, where it would now give a second briefing. */
export const locateProjectHooks = (folder: string): ClientFile => ({
  client: 'claude',
  file: join(folder, '.claude', 'settings.local.json'),
  parts: ['hooks'],
});

/** A client is on the machine if it has a folder of settings, or its program is on the PATH. */
export const isOnMachine = (name: ClientName, env: Environment): boolean =>
  existsSync(CLIENT_PATHS[name](env).folder) ||
  (env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .some((folder) => ['', '.exe', '.cmd'].some((end) => existsSync(join(folder, name + end))));

/** Tells from a file's path whose settings it holds, and which project's, unless they are the user's own for every project. */
export function interpretSettingsFile(file: string): { client?: ClientName; project?: string } {
  const [, above = '', name] = /^(.+)[/\\]\.(\w+)[/\\](?:hooks[/\\])?[^/\\]+$/.exec(file) ?? [];
  const client = findClient(name)?.name;
  if (!client) return {};
  // The user's own file may be a link into a repository of dotfiles.
  const isUsers =
    resolveFolder(above) === resolveFolder(homedir()) ||
    listClientFiles(client, process.env).some(
      (own) => resolveFolder(own.file) === resolveFolder(file),
    );
  return isUsers ? { client } : { client, project: above };
}
