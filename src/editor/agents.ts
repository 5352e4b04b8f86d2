import { join } from 'node:path';
import * as vscode from 'vscode';
import { version } from '../../package.json';
import { updateKeptCopy } from '../agents/set-up/kept-copy';
import {
  connectedSources,
  hasSource,
  launchFor,
  listVariables,
  unsetConnections,
} from '../app/connections';
import { describeError } from '../core/refusal';
import { digest } from '../disk/digest';
import type { Session } from './window/session';
import { textSetting } from './window/settings';
import { tokenFor } from './window/sign-in';

export const findScript = ({ context }: Session): string =>
  context.asAbsolutePath(join('dist', 'cli.js'));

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
    // The secrets are not in the definition, so its version must tell VS Code when they change.
    const secrets = listVariables(connections, 'secret');
    const serverVersion = secrets.length > 0 ? `${version}+${digest(secrets.join(), 8)}` : version;
    return [
      new vscode.McpStdioServerDefinition(
        'Freshlist',
        process.execPath,
        args,
        // The server inherits the window's environment, which may turn on what the demo must not touch.
        { ...env, ...(this.session.demo && unsetConnections()), ELECTRON_RUN_AS_NODE: '1' },
        serverVersion,
      ),
    ];
  }

  /** VS Code stores what is provided, so secrets are only added here, as the server starts. */
  async resolveMcpServerDefinition({
    label,
    command,
    args,
    env,
    version: serverVersion,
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
    // The demo's definition empties these variables, so that its server gets none of the user's own.
    for (const [variable, value] of listVariables(connections, 'secret'))
      if (env[variable] !== '' || this.session.demo) secrets[variable] = value;
    // A proxy's address may hold a password.
    if (textSetting('http.proxy')) secrets.HTTPS_PROXY = textSetting('http.proxy');
    const direct = vscode.workspace.getConfiguration('http').get<unknown>('noProxy');
    if (Array.isArray(direct) && direct.length > 0) secrets.NO_PROXY = direct.join();
    // The demo's server must not reach the user's Redis, and its definition has an empty address to say so.
    if (connections?.redisUrl && env.FRESHLIST_REDIS_URL !== '')
      secrets.FRESHLIST_REDIS_URL = connections.redisUrl;
    const withSecrets = { ...env, ...secrets };
    return new vscode.McpStdioServerDefinition(label, command, args, withSecrets, serverVersion);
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
