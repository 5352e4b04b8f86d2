import * as vscode from 'vscode';
import { tokenIn } from '../app/connections';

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
