import { readdirSync } from 'node:fs';
import { join, parse, resolve, sep } from 'node:path';
import { ignoreFailure } from '../../../core/failures';

/** Each further star multiplies the time that a name can take. */
const MOST_STARS = 3;
const MOST_FOLDERS = 200;

/** Lists the files that a pattern with `*` and `?` names. A pattern that could match no note is not looked up. */
export function expandGlob(pattern: string, cwd: string): string[] {
  if (!/[*?]/.test(pattern) || !/(?:\*|\.md|\.markdown)$/i.test(pattern)) return [];
  const whole = resolve(cwd, pattern).replace(/\*+/g, '*');
  const { root } = parse(whole);
  let paths = [root];
  for (const name of whole.slice(root.length).split(sep)) {
    if (name.split('*').length > MOST_STARS + 1) return [];
    const source = name.replace(/[^\w*?]/g, '\\$&').replaceAll('?', '.');
    const matcher = new RegExp(
      `^${name.startsWith('.') ? '' : '(?!\\.)'}${source.replaceAll('*', '.*')}$`,
    );
    const listMatches = (folder: string): string[] =>
      /[*?]/.test(name)
        ? (ignoreFailure(() => readdirSync(folder)) ?? []).filter((each) => matcher.test(each))
        : [name];
    paths = paths
      .slice(0, MOST_FOLDERS)
      .flatMap((folder) => listMatches(folder).map((each) => join(folder, each)));
  }
  return paths;
}
