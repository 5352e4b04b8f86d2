// This file words what an install or an uninstall did, and what is left for the user to do.
import { dirname } from 'node:path';
import { connectedSources, listVariables, type Connections } from '../../app/connections';
import type { Change } from '../../core/answers';
import { classifyError, describeError, Refusal } from '../../core/refusal';
import type { Client, ClientName } from '../clients';
import { isOwnServer, SERVER_NAME } from './command';
import type { ClientFile } from './client-files';
import { inspectClientFile } from './settings-files';
import type { SetUp } from './store';
import { describeClients, describeFolders, describeSources } from './words';

export interface SetUpChange extends Change {
  /** These are the clients' files that were changed. */
  files: string[];
}

const LEFT_TO_DO: Partial<Record<ClientName, string>> = {
  codex: 'Codex skips the hooks until you trust them in /hooks.',
  gemini: 'Gemini CLI starts the server only in a folder that you trust.',
};

/** The message names the clients of earlier installs too, since they now read the same vaults. */
export function describeInstall(
  connections: Connections,
  setUps: SetUp[],
  installed: Map<ClientName, ClientFile[]>,
  changed: boolean,
): Pick<Change, 'message' | 'notices'> {
  const whom = describeClients(setUps.flatMap(({ clients }) => Object.keys(clients)));
  const where = describeFolders(setUps.map(({ folder }) => folder));
  const isOwnVault = (vault: string): boolean => setUps.length === 1 && vault === setUps[0]?.folder;
  const vaults = connections.vaults.map((vault) => (isOwnVault(vault) ? 'the notes there' : vault));
  const what = describeSources(vaults, Object.keys(connections.sources));
  const notices = [
    ...setUps.flatMap(warnOfNarrowFolder),
    ...[...installed.values()].flat().flatMap(warnOfUsersSettings),
    ...[...installed.keys()].flatMap((name) => LEFT_TO_DO[name] ?? []),
    ...explainSecrets(connections, installed.has('copilot')),
    ...(changed ? ['Restart any agent that is running. It may ask before it uses a tool.'] : []),
  ];
  const state = changed ? 'now' : 'already';
  return { message: `Freshlist is ${state} set up for ${whom} ${where}, to read ${what}`, notices };
}

const warnOfNarrowFolder = ({ folder, home }: SetUp): string[] =>
  folder !== null && (folder === home || folder === dirname(folder))
    ? [`${folder} covers only itself. Set up a project's folder too, or use --everywhere.`]
    : [];

function warnOfUsersSettings(clientFile: ClientFile): string[] {
  const { server, areHooksOff } = inspectClientFile(clientFile);
  const { file, parts } = clientFile;
  return [
    parts.includes('hooks') &&
      areHooksOff &&
      `${file} turns every hook off. Until you change that, there is no briefing and no guard.`,
    parts.includes('server') &&
      !isOwnServer(server) &&
      `Your own server named "${SERVER_NAME}" in ${file} was left as it is. To have it follow the set-up, remove it and install again.`,
  ].filter((notice) => typeof notice === 'string');
}

function explainSecrets(connections: Connections, hasCopilot: boolean): string[] {
  const notices = connectedSources(connections).flatMap(({ row }) => row.token?.hookNotice ?? []);
  if (notices.length > 0 && hasCopilot)
    notices.push('Copilot CLI passes no token on from its environment.');
  if (listVariables(connections, 'secret').length > 0)
    notices.push(
      "Secret addresses are kept in the set-up's private file, and in no client's settings.",
    );
  if (connections.redisUrl)
    notices.push('Agents find Redis in FRESHLIST_REDIS_URL: the address is not written to a file.');
  return notices;
}

export const nameFailure = ({ title }: Client, error: unknown): Refusal =>
  new Refusal(
    classifyError(error, 'unwritable'),
    `${title} was not set up. ${describeError(error)}`,
  );

/** One client's bad settings do not stop the others, but the command still fails, and says what it did do. */
export function conclude(change: SetUpChange | undefined, failures: unknown[]): SetUpChange {
  if (change && failures.length === 0) return change;
  const done = change ? [`Apart from that, ${change.message}.`, ...change.notices] : [];
  throw new Refusal(
    classifyError(failures[0], 'unwritable'),
    [...failures.map(describeError), ...done].join(' '),
  );
}
