// An address is a password. This file says which may be fetched, and what to call them in their place.
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isFileAddress } from '../contract/addresses';
import { isPrivateRoute, LOOPBACK } from '../http/routes';

/** These hosts reach this machine too, though plain HTTP is not trusted to them. */
const OTHER_LOCAL_HOSTS = /(?:^|\.)localhost\.?$|^0\.0\.0\.0$|^\[::(?:ffff:(?:7f..:.+|0:0))?\]$/;

const isLocal = ({ hostname }: URL): boolean =>
  LOOPBACK.test(hostname) || OTHER_LOCAL_HOSTS.test(hostname);

/** Parses a feed's address, or one that it redirects to. The error of `new URL` would hold the address. */
export function parseAddress(address: string, base?: URL): URL | undefined {
  const text = address.replace(/^webcals?:/i, 'https:');
  return URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
}

/** A feed elsewhere must not be able to send requests to the programs on this machine. */
export const mayRedirect = (from: URL, to: URL): boolean =>
  isPrivateRoute(to) && (isLocal(from) || !isLocal(to));

/** Names each calendar by its position and a harmless hint, such as "Calendar 2 (google.com)". */
export const nameCalendars = (addresses: string[]): string[] =>
  addresses.map((address, index) => {
    const hint = isFileAddress(address) ? hintAtFile(address) : hintAtFeed(parseAddress(address));
    return `Calendar ${addresses.length > 1 ? `${index + 1} ` : ''}(${hint})`;
  });

/** A feed's address that has lost its `https://` passes for a path, but not for one in a real folder. */
const hintAtFile = (path: string): string =>
  existsSync(path) || (existsSync(dirname(path)) && /^[^?=@:]+\.ics$/i.test(basename(path)))
    ? basename(path)
    : 'a file';

/** Only the end of the host is given, since some services put an account or a key in front of it. */
function hintAtFeed(url: URL | undefined): string {
  if (url && isLocal(url)) return 'a feed on this machine';
  return /[^.]+\.[a-z]+$/.exec(url?.hostname ?? '')?.[0] ?? 'a feed';
}
