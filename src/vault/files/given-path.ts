import { isAbsolute } from 'node:path';
import { pathWithin, tidyPath } from '../../disk/paths';
import { realPath } from '../../disk/real-path';

/** No Windows name has these marks, and one with a colon would be a hidden stream of another file. */
const UNFIT = process.platform === 'win32' ? /[\p{Cc}<>:"|?*]/u : /\p{Cc}/u;

/** Turns a path that a user or an agent gives into one within the vault. Returns undefined if it is no such path. */
export function parseGivenPath(root: string, given: string): string | undefined {
  const inside = isAbsolute(given)
    ? (pathWithin(root, given) ?? pathWithin(realPath(root), given))
    : given;
  const path = inside && !UNFIT.test(inside) ? tidyPath(inside) : undefined;
  return path === '' ? undefined : path;
}
