import * as vscode from 'vscode';
import { connect, tokenIn, vaultIn, type Connections } from '../app/connections';
import { clockAt } from '../core/clock';
import { expandHome } from '../sources/vault/marks';
import { findVault } from './find-vault';

export const REDIS_SECRET = 'redisUrl';

type Setting = 'vault' | 'things.enabled' | 'github.enabled' | 'github.apiUrl';

const settings = (): vscode.WorkspaceConfiguration =>
  vscode.workspace.getConfiguration('freshlist');

/** Every setting has machine scope, so that no workspace can point a token at another host. */
export const changeSetting = (name: Setting, value: string | boolean | undefined): Thenable<void> =>
  settings().update(name, value, vscode.ConfigurationTarget.Global);

export async function readConnections(
  context: vscode.ExtensionContext,
  demo: string | undefined,
): Promise<Connections> {
  const text = (name: string): string => {
    const value = settings().get(name);
    return typeof value === 'string' ? value.trim() : '';
  };
  const folders = (vscode.workspace.workspaceFolders ?? []).filter(
    ({ uri }) => uri.scheme === 'file',
  );
  const chosen = text('vault') || vaultIn(process.env);
  const vault =
    demo ??
    (await findVault(
      folders.map(({ uri }) => uri.fsPath),
      chosen,
      clockAt(Date.now()).day,
    ));
  // Asking for a secret can raise a keychain prompt, so it is only asked for once one was stored.
  const hasRedis = context.globalState.get(REDIS_SECRET) === true;
  return connect(
    {
      vault,
      things: settings().get('things.enabled') === true,
      thingsDatabase: expandHome(text('things.database')),
      github: settings().get('github.enabled') === true,
      githubApiUrl: text('github.apiUrl'),
      redisUrl: hasRedis ? await context.secrets.get(REDIS_SECRET) : undefined,
    },
    process.env,
  );
}

/** The environment's token, or else that of VS Code's own sign-in. Only `signIn` may prompt. */
export async function githubToken(
  apiUrl: string | undefined,
  { signIn = false } = {},
): Promise<string | undefined> {
  const provider = providerFor(apiUrl);
  const fromEnvironment = tokenIn(process.env);
  if (fromEnvironment !== undefined || !provider) return fromEnvironment;
  const options = signIn ? { createIfNone: true } : { silent: true };
  try {
    return (await vscode.authentication.getSession(provider, ['repo'], options))?.accessToken;
  } catch (error) {
    if (signIn) throw error;
    return undefined;
  }
}

/** A sign-in's token goes only to the host that issued it. */
function providerFor(apiUrl: string | undefined): string | undefined {
  const hostOf = (url = ''): string | undefined =>
    URL.canParse(url) ? new URL(url).host.replace(/^api\./, '') : undefined;
  const host = apiUrl ? hostOf(apiUrl) : 'github.com';
  if (host === 'github.com') return 'github';
  const enterprise = vscode.workspace.getConfiguration('github-enterprise').get<string>('uri');
  return host && host === hostOf(enterprise) ? 'github-enterprise' : undefined;
}
