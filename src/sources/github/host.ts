import type { Settings } from '../contract/row';

/** GitHub allows a user 100 requests in flight, and thirty agents may be sharing them. */
export const MOST_IN_FLIGHT = 3;

/** GitHub's own clouds, whose API is on a host of its own, and for which `gh` keeps GH_TOKEN. */
const isCloud = (host: string): boolean => host === 'github.com' || host.endsWith('.ghe.com');

export function apiAddressOf({ apiUrl, host: given }: Settings): string {
  const host = given?.toLowerCase() || 'github.com';
  return apiUrl || (isCloud(host) ? `https://api.${host}` : `https://${host}/api/v3`);
}

/** As a person signs in to it. Empty for what is no address. */
export const hostOf = (url: string): string =>
  URL.canParse(url) ? new URL(url).host.replace(/^api\./, '') : '';

export const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** The hosts in the links to an API's issues. An API on this machine may be a tunnel to github.com's. */
export const listWebHosts = (api: string): string[] =>
  LOOPBACK.test(new URL(api).hostname) ? [hostOf(api), 'github.com'] : [hostOf(api)];

export const CLOUD_TOKENS: [string, ...string[]] = ['GH_TOKEN', 'GITHUB_TOKEN'];

/** The variables whose token may be sent to a host, by the rule that `gh` follows. */
export const tokenVariablesFor = (host: string): [string, ...string[]] =>
  isCloud(host) ? CLOUD_TOKENS : ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
