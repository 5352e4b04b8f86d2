import { Refusal } from '../../core/refusal';
import type { Account } from '../http/account-cache';
import { isPrivateRoute } from '../http/routes';
import { runProgram } from '../contract/program';
import type { SourceContext } from '../contract/row';
import { toApiAddress, CLOUD_TOKENS, toHost, tokenVariablesFor } from './host';

/** Without a token from the front end, `gh` is asked for one. */
export async function findAccount(context: SourceContext): Promise<Account> {
  const address = toApiAddress(context.settings);
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !isPrivateRoute(url) || url.username || url.password) {
    throw new Refusal(
      'misconfigured',
      "GitHub's API address must look like https://HOST/api/v3. Correct GITHUB_API_URL or freshlist.github.apiUrl.",
    );
  }
  const host = toHost(address);
  const token = ((await context.token()) || (await askGh(host, context.signal)))?.trim();
  if (!token) {
    throw new Refusal(
      'misconfigured',
      `Not signed in to GitHub. Run Connect GitHub in the editor, set ${tokenVariablesFor(host)[0]}, or run "gh auth login".`,
    );
  }
  // `fetch` would refuse such a header with an error that quotes it.
  if (!/^[\x21-\x7e]+$/.test(token))
    throw new Refusal(
      'misconfigured',
      'The GitHub token has spaces or other characters that no token has.',
    );
  return { base: url.origin + url.pathname.replace(/\/+$/, ''), token };
}

async function askGh(host: string, signal: AbortSignal): Promise<string | undefined> {
  // In a codespace, `gh` would answer for any host with github.com's token from its environment.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !CLOUD_TOKENS.includes(name.toUpperCase())),
  );
  const outcome = await runProgram('gh', ['auth', 'token', '--hostname', host], 5000, signal, env);
  return outcome.ended === 'well' ? outcome.output : undefined;
}
