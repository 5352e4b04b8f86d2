import * as vscode from 'vscode';
import { connectedSources, findToken, type Connections } from '../../app/connections';
import type { SourceName } from '../../core/task';
import { textSetting } from './settings';

/** Finds a source's token in the environment, or else through VS Code's own sign-in. */
export async function tokenFor(
  connections: Connections | undefined,
  source: SourceName,
  { mayPrompt = false } = {},
): Promise<string | undefined> {
  const connected = connectedSources(connections).find(({ row }) => row.name === source);
  if (!connected) return undefined;
  const { row, settings } = connected;
  const signIn = row.token?.signIn;
  const provider = signIn?.providerFor(settings, textSetting);
  return findToken(connected, process.env, async () => {
    if (!signIn || !provider) return undefined;
    const options = mayPrompt ? { createIfNone: true } : { silent: true };
    try {
      return (await vscode.authentication.getSession(provider, signIn.scopes, options))
        ?.accessToken;
    } catch (error) {
      if (mayPrompt) throw error;
      return undefined;
    }
  });
}

export const usesProvider = (connections: Connections | undefined, provider: string): boolean =>
  connectedSources(connections).some(({ row }) => row.token?.signIn?.providers.includes(provider));
