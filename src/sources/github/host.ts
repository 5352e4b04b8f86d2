import type { Settings } from '../contract/row';
import { LOOPBACK } from '../http/routes';

/** GitHub allows a user 100 requests in flight, and thirty agents may be sharing them. */
export const MOST_IN_FLIGHT = 3;

/** GitHub's own clouds have their API on a separate host, and `gh` sends GH_TOKEN only to them. */
const isCloud = (host: string): boolean => host === 'github.com' || host.endsWith('.ghe.com');

export function toApiAddress({ apiUrl, host: given }: Settings): string {
  const host = given?.toLowerCase() || 'github.com';
  return apiUrl || (isCloud(host) ? `https://api.${host}` : `https://${host}/api/v3`);
}

/** Returns the host that a person signs in to, or an empty text if `url` is no address. */
export const toHost = (url: string): string =>
  URL.canParse(url) ? new URL(url).host.replace(/^api\./, '') : '';

/** Lists the hosts in links to an API's issues. An API on this machine may be a tunnel to github.com. */
export const listWebHosts = (api: string): string[] =>
  LOOPBACK.test(new URL(api).hostname) ? [toHost(api), 'github.com'] : [toHost(api)];

export const CLOUD_TOKENS: [string, ...string[]] = ['GH_TOKEN', 'GITHUB_TOKEN'];

/** Names the variables whose token may be sent to a host, by the rule that `gh` follows. */
export const tokenVariablesFor = (host: string): [string, ...string[]] =>
  isCloud(host) ? CLOUD_TOKENS : ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
