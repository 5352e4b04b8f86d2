// This file has the commands that set agents up, and the part of `doctor` that shows the result.
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { CLIENTS, findClient, type ClientName } from '../agents/clients';
import type { SetUpChange } from '../agents/set-up/outcome';
import { interpretSettingsFile } from '../agents/set-up/client-files';
import type { AgentsReport, PartState } from '../agents/set-up/report';
import type { UninstallRequest } from '../agents/set-up/uninstall';
import { readSetUps } from '../agents/set-up/store';
import { describeClients, describeFolders, describeSources } from '../agents/set-up/words';
import { problemInWords } from '../core/answers';
import { absolutePath, stateFolder } from '../disk/state';
import type { AppCommand } from './answer';
import { printChange } from './print';
import { block, sanitize, styled } from './style';

interface SetUpFlags {
  everywhere?: boolean;
  all?: boolean;
  plugin?: boolean;
  settings?: string;
}

const REMOVE_ALL = '"freshlist hook uninstall --all" removes every set-up.';

export const clientOption = (description: string): Option =>
  new Option('--client <name>', description).choices(CLIENTS.map(({ name }) => name));

export function addSetUpCommands(hook: AppCommand): void {
  // The flag may be repeated, and Commander gives it to `hook`, which has one of the same name.
  const clients: ClientName[] = [];
  const collect = (command: Command): Command =>
    command.on('option:client', (name: ClientName) => clients.push(name));
  const toRequest = (flags: SetUpFlags): UninstallRequest => {
    const settings = flags.settings === undefined ? undefined : absolutePath(flags.settings);
    // A client reads a project's file only in that project, wherever the command was run.
    const project = settings && interpretSettingsFile(settings).project;
    return { folders: [flags.everywhere ? null : (project ?? resolve())], settings, clients };
  };
  collect(hook);

  collect(hook.command('install'))
    .description('set agents up in this folder: the hooks and the MCP server')
    .addOption(clientOption('repeat it for several (default: Claude Code and each one found)'))
    .option('--everywhere', 'in every folder that has no set-up of its own')
    .option('--settings <file>', 'put the hooks in this file, and register no server')
    .addOption(
      new Option(
        '--plugin',
        'Claude Code has the plugin, so it needs nothing in its settings',
      ).conflicts('settings'),
    )
    .action(async (flags: SetUpFlags) => {
      const { installAgents } = await import('../agents/set-up/install');
      const request = { ...toRequest(flags), script: __filename, usesPlugin: flags.plugin };
      await hook.answer((app) => installAgents(app.connections, request), printSetUpChange);
    });

  collect(hook.command('uninstall'))
    .description("remove this folder's set-up, and with the last one the hooks and the server")
    .addOption(clientOption('only for this client; repeat it for several'))
    .option('--everywhere', 'the set-up for every folder')
    .addOption(new Option('--all', 'every set-up').conflicts('everywhere'))
    .option('--settings <file>', 'only from this file')
    // A set-up must be removable when its vault has gone.
    .hook('preAction', () => void hook.parent?.setOptionValue('vault', false))
    .action(async (flags: SetUpFlags) => {
      const { uninstallAgents } = await import('../agents/set-up/uninstall');
      const request = { ...toRequest(flags), isAll: flags.all };
      const state = stateFolder(process.env);
      await hook.answer(
        () => uninstallAgents(state, request),
        (change) => [
          ...printSetUpChange(change),
          ...(readSetUps(state).length > 0 ? [REMOVE_ALL] : []),
        ],
      );
    });
}

function printSetUpChange(change: SetUpChange): string[] {
  const files = change.files.map((file) => styled('dim', `  Changed ${file}`));
  return printChange(change).toSpliced(1, 0, ...files);
}

export async function findAgentsReport(): Promise<AgentsReport> {
  const { reportAgents } = await import('../agents/set-up/report');
  return reportAgents(stateFolder(process.env), process.cwd());
}

const STATES: Record<PartState, string> = {
  installed: 'installed',
  outdated: 'out of date, so install again',
  off: 'installed, but the same file turns every hook off',
  custom: 'your own',
  absent: 'not installed',
  unreadable: 'unknown',
};

export function printAgents({ setUps, installs, problems }: AgentsReport): string[] {
  const folders = setUps.map(({ folder, vaults, sources, clients, appliesHere }) => {
    const [whom, what] = [describeClients(clients), describeSources(vaults, sources)];
    return `Set up for ${whom} ${describeFolders([folder])}, to read ${what}${appliesHere ? ' (applies here)' : ''}`;
  });
  const files = installs.map(
    ({ client, part, file, state }) =>
      `${findClient(client)?.title ?? client}'s ${part}: ${STATES[state]} (${file})`,
  );
  const isSetUpHere = setUps.some(({ appliesHere }) => appliesHere);
  return block('Agents', [
    ...problems.map((problem) => styled('yellow', `! ${problemInWords(problem)}`)),
    ...(isSetUpHere ? [] : ['Not set up in this folder. "freshlist hook install" does that.']),
    ...[...folders, ...files].map(sanitize),
  ]);
}
