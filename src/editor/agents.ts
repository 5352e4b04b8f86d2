import { join } from 'node:path';
import * as vscode from 'vscode';
import { version } from '../../package.json';
import { updateKeptCopy } from '../agents/set-up/kept-copy';
import type { SetUpChange } from '../agents/set-up/outcome';
import { chooseSetUp, listSetUps } from '../agents/set-up/store';
import { describeClients, describeSources } from '../agents/set-up/words';
import { connectedSources, hasSource, launchFor, unsetConnections } from '../app/connections';
import { describeError, Refusal } from '../core/refusal';
import type { Commands } from './commands/register';
import { withoutIcons, withoutLinks } from './window/escape';
import { reportFailure } from './window/feedback';
import type { Session } from './window/session';
import { listWorkspaceFolders, textSetting } from './window/settings';
import { tokenFor } from './window/sign-in';

const findScript = ({ context }: Session): string => context.asAbsolutePath(join('dist', 'cli.js'));

/** Offers the MCP server to the editor's own agents, reading the same sources as the sidebar. */
export class McpProvider implements vscode.McpServerDefinitionProvider<vscode.McpStdioServerDefinition> {
  readonly onDidChangeMcpServerDefinitions: vscode.Event<void>;

  constructor(private readonly session: Session) {
    this.onDidChangeMcpServerDefinitions = (listener) =>
      vscode.Disposable.from(
        session.onDidConnect(listener),
        vscode.workspace.onDidGrantWorkspaceTrust(listener),
      );
  }

  provideMcpServerDefinitions(): vscode.McpStdioServerDefinition[] {
    const { connections } = this.session;
    if (!connections || !hasSource(connections) || !vscode.workspace.isTrusted) return [];
    const { flags, env } = launchFor(connections);
    const args = [findScript(this.session), 'mcp', ...flags];
    if (this.session.isGuess) args.push('--read-only');
    return [
      new vscode.McpStdioServerDefinition(
        'Freshlist',
        process.execPath,
        args,
        // The server inherits the window's environment, which may turn on what the demo must not touch.
        { ...env, ...(this.session.demo && unsetConnections()), ELECTRON_RUN_AS_NODE: '1' },
        version,
      ),
    ];
  }

  /** VS Code stores what is provided, so secrets are only added here, as the server starts. */
  async resolveMcpServerDefinition({
    label,
    command,
    args,
    env,
  }: vscode.McpStdioServerDefinition): Promise<vscode.McpStdioServerDefinition> {
    const { connections } = this.session;
    const secrets: Record<string, string> = {};
    for (const { row, settings } of connectedSources(connections)) {
      // A stored definition may name a server from before the settings changed, which must get no token.
      const isCurrent = row.settings.every(
        ({ key, variable }) => (env[variable] ?? undefined) === settings[key],
      );
      const token = isCurrent && (await tokenFor(connections, row.name));
      if (token && row.token) secrets[row.token.variablesFor(settings)[0]] = token;
    }
    // A proxy's address may hold a password.
    if (textSetting('http.proxy')) secrets.HTTPS_PROXY = textSetting('http.proxy');
    const direct = vscode.workspace.getConfiguration('http').get<unknown>('noProxy');
    if (Array.isArray(direct) && direct.length > 0) secrets.NO_PROXY = direct.join();
    // The demo's server must not reach the user's Redis, and its definition has an empty address to say so.
    if (connections?.redisUrl && env.FRESHLIST_REDIS_URL !== '')
      secrets.FRESHLIST_REDIS_URL = connections.redisUrl;
    const withSecrets = { ...env, ...secrets };
    return new vscode.McpStdioServerDefinition(label, command, args, withSecrets, version);
  }
}

export function registerAgents(session: Session, provider: McpProvider): void {
  // Forks of VS Code may lack the API.
  const { lm } = vscode as { lm?: Partial<typeof vscode.lm> };
  const registration = lm?.registerMcpServerDefinitionProvider?.('freshlist', provider);
  if (registration) session.keep(registration);
  session.onDidConnect(() => {
    const stateFolder = session.connections?.stateFolder;
    if (!stateFolder) return;
    updateKeptCopy(findScript(session), stateFolder).catch((error: unknown) => {
      session.log.error(`Cannot update the agents' copy of Freshlist: ${describeError(error)}`);
    });
  });
}

/** Null stands for every folder. */
type Folders = (string | null)[];

const EVERYWHERE = 'Use in Every Folder';
const REMOVE = 'Remove';

export const AGENT_COMMANDS: Commands = {
  async setUpAgents({ session }) {
    refuseDemo(session);
    const folders = listWorkspaceFolders().map(({ uri }) => uri.fsPath);
    // A window with no folder sets up its vault's own.
    const here = folders.length > 0 ? folders : (session.connections?.vaults.slice(0, 1) ?? []);
    if (here.length === 0)
      throw new Refusal('misconfigured', 'Open the folder that your agents work in first.');
    const install = (where: Folders): Promise<SetUpChange> =>
      session.engine.installAgents(findScript(session), where);
    const change = await install(here);
    void session.refresh('hint');
    // The command is over, whether or not the user ever closes its message.
    void showChange(session, change, EVERYWHERE, REMOVE)
      .then(async (choice) => {
        if (choice === EVERYWHERE) void showChange(session, await install([null]));
        if (choice === REMOVE) await removeSetUps(session, here);
      })
      .then(undefined, (error: unknown) => reportFailure(session, 'Set Up Agents', error));
  },

  async removeAgents({ session }) {
    refuseDemo(session);
    const setUps = session.connections ? listSetUps(session.connections.stateFolder) : [];
    const here = listWorkspaceFolders()[0]?.uri.fsPath;
    // With no set-up there may still be a hook from release 0.2.0.
    if (setUps.length === 0) return removeSetUps(session, [here ?? null]);
    // This window's own comes first, so that Enter removes no other folder's.
    const own = here && chooseSetUp(setUps, here);
    const ordered = own ? [...new Set([own, ...setUps])] : setUps;
    const choice = await vscode.window.showQuickPick(
      ordered.map(({ folder, vaults, sources, clients }) => ({
        label: withoutIcons(folder ?? 'Every folder that has no set-up of its own'),
        detail: withoutIcons(
          `For ${describeClients(Object.keys(clients))}, to read ${describeSources(vaults, Object.keys(sources))}`,
        ),
        folder,
      })),
      { title: 'Remove Agent Set-Up', placeHolder: 'Where should agents stop using Freshlist?' },
    );
    if (choice) await removeSetUps(session, [choice.folder]);
  },
};

function refuseDemo({ demo }: Session): void {
  if (demo)
    throw new Refusal(
      'unsupported',
      'This is the demo vault. Leave it first, since agents get your own.',
    );
}

async function removeSetUps(session: Session, folders: Folders): Promise<void> {
  void showChange(session, await session.engine.uninstallAgents(folders));
}

/** The files go to the log, since their paths would bury what is left to do. */
function showChange(
  { log }: Session,
  { message, notices, files }: SetUpChange,
  ...buttons: string[]
): Thenable<string | undefined> {
  for (const file of files) log.info(`Changed ${file}`);
  const text = [`${message}.`, ...notices].join(' ');
  // A message with no button is cut to one line, and the first button is the one that people press without reading.
  return vscode.window.showInformationMessage(withoutLinks(text), 'OK', ...buttons);
}
