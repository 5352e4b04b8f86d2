// This file finds what is installed where, for `doctor`.
import { existsSync } from 'node:fs';
import type { Problem } from '../../core/answers';
import { summarizeError } from '../../core/refusal';
import { CLIENTS, type Client, type ClientName } from '../clients';
import { chooseSetUp } from './choose';
import { isOwnServer, writeHookCommand } from './command';
import { locateCopy, locateLauncher } from './kept-copy';
import { isOnMachine, listClientFiles, type SetUpPart, type ClientFile } from './client-files';
import { describeUnreadableSetUp, listEdited } from './records';
import { inspectClientFile } from './settings-files';
import { readSetUps } from './store';

/**
 * `outdated` hooks are not those that an install would write now, and those that are `off` are in a
 * client that runs none. A `custom` server is one that the user registered.
 */
export type PartState = 'installed' | 'outdated' | 'off' | 'custom' | 'absent' | 'unreadable';

export interface AgentsReport {
  setUps: {
    folder: string | null;
    vaults: string[];
    sources: string[];
    clients: string[];
    appliesHere: boolean;
  }[];
  installs: { client: ClientName; part: SetUpPart; file: string; state: PartState }[];
  problems: Problem[];
}

export function reportAgents(stateFolder: string, workingFolder: string): AgentsReport {
  const stored = readSetUps(stateFolder);
  const setUps = stored.flatMap(({ setUp }) => setUp ?? []);
  const here = chooseSetUp(setUps, workingFolder);
  const problems: Problem[] = stored
    .filter(({ setUp }) => !setUp)
    .map(({ file }) => ({ code: 'malformed', message: describeUnreadableSetUp(file) }));
  const installs = CLIENTS.flatMap((client) =>
    listKnownFiles(stateFolder, client).flatMap((clientFile) => {
      const states = findStates(stateFolder, client, clientFile, problems);
      const { file, parts } = clientFile;
      return parts.map((part) => ({ client: client.name, part, file, state: states[part] }));
    }),
  );
  const programs = [locateLauncher(stateFolder, process.platform), locateCopy(stateFolder)];
  if (installs.some(({ state }) => state === 'installed') && !programs.every(existsSync))
    problems.push({
      code: 'misconfigured',
      message: 'The copy of Freshlist that agents run has gone. Run "freshlist hook install".',
    });
  return {
    setUps: setUps.map((setUp) => ({
      folder: setUp.folder,
      vaults: setUp.vaults,
      sources: Object.keys(setUp.sources),
      clients: Object.keys(setUp.clients),
      appliesHere: setUp === here,
    })),
    installs,
    problems,
  };
}

function listKnownFiles(stateFolder: string, client: Client): ClientFile[] {
  const all = [
    ...listEdited(stateFolder).filter((edited) => edited.client === client.name),
    ...(isOnMachine(client.name, process.env) ? listClientFiles(client.name, process.env) : []),
  ];
  return [...new Map(all.map((clientFile) => [clientFile.file, clientFile])).values()].sort(
    (one, other) => one.parts.join().localeCompare(other.parts.join()),
  );
}

function findStates(
  stateFolder: string,
  client: Client,
  clientFile: ClientFile,
  problems: Problem[],
): Record<SetUpPart, PartState> {
  try {
    const { hooks, server, areHooksOff } = inspectClientFile(clientFile);
    const { command } = writeHookCommand(client, stateFolder, process.platform);
    const isCurrent = client.events.every(({ name }) =>
      hooks.some((hook) => hook.event === name && hook.command === command),
    );
    const current = areHooksOff ? 'off' : 'installed';
    const whose = isOwnServer(server) ? 'installed' : 'custom';
    return {
      hooks: isCurrent ? current : hooks.length > 0 ? 'outdated' : 'absent',
      server: server === undefined ? 'absent' : whose,
    };
  } catch (error) {
    problems.push(summarizeError(error));
    return { hooks: 'unreadable', server: 'unreadable' };
  }
}
