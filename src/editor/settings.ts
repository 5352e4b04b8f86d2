import * as vscode from 'vscode';
import { connect, vaultIn, type Connections } from '../app/connections';
import { findVault } from '../app/find-vault';
import { clockAt } from '../core/clock';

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
      thingsDatabase: text('things.database'),
      github: settings().get('github.enabled') === true,
      githubApiUrl: text('github.apiUrl'),
      redisUrl: hasRedis ? await context.secrets.get(REDIS_SECRET) : undefined,
    },
    process.env,
  );
}
