// Keeps links leading where they did, when their text or their targets move.

import { posix } from 'node:path';
import { folderOf, isNote } from '../../../disk/paths';
import type { FileMove } from '../../../disk/writer';
import { encodePath, type Link } from '../../../markdown/link-paths';
import { findLinks } from '../../../markdown/links';
import type { Splice } from '../../../markdown/splice';
import type { FileNames } from '../scanning/file-names';

/** The file that a link leads to, and what its path is counted from. */
interface Target {
  file: string;
  style: 'relative' | 'root' | 'name';
}

const EXPLICITLY_RELATIVE = /^\.\.?(?:\/|$)/;
/** Such as `img/plan.png`, and unlike a web address that lacks its scheme. */
const FILE_IN_FOLDER = /^[^./]+\/.*\.\w{1,8}$/;

export class Relinker {
  /** The links for which no spelling leads to the right file. */
  readonly notices: string[] = [];
  private readonly after: FileNames;
  private readonly moved: Map<string, string>;

  constructor(
    private readonly before: FileNames,
    moves: FileMove[],
    created: string[] = [],
  ) {
    this.after = before.after([...moves, ...created.map((to) => ({ to }))]);
    this.moved = new Map(moves.map(({ from, to }) => [from, to]));
  }

  /** The splices for a whole note. */
  inNote(text: string, path: string): Splice[] {
    const links = findLinks(text).filter((link) => link.path !== '');
    return this.rewrite(links, path, this.moved.get(path) ?? path);
  }

  /** The splices for lines that go to another note. A link to a block that goes with them stays as it is. */
  inLines(text: string, from: string, to: string, blockIds: Set<string>): Splice[] {
    const isCarried = ({ path, end }: Link): boolean =>
      path === '' && blockIds.has(/^#\^([\w-]+)/.exec(text.slice(end, end + 200))?.[1] ?? '');
    return this.rewrite(
      findLinks(text).filter((link) => !isCarried(link)),
      from,
      to,
    );
  }

  private rewrite(links: Link[], from: string, to: string): Splice[] {
    return links.flatMap((link) => {
      const was = resolve(link, from, this.before);
      if (!was) return [];
      const target = { ...was, file: this.moved.get(was.file) ?? was.file };
      const now = resolve(link, to, this.after);
      // Obsidian finds a file by its name whatever the path says, but other editors do not.
      if (now?.file === target.file && (target.style === 'name' || now.style === target.style))
        return [];
      const text = this.pathsTo(target, link, to)
        .map((path) => encodePath(link, path))
        .find((each) => each !== undefined);
      if (text === undefined)
        this.notices.push(
          `In ${to}, the link to ${link.path || from} is broken: a wikilink cannot name ${target.file}.`,
        );
      return text === undefined || text === link.written
        ? []
        : { start: link.start, end: link.end, text };
    });
  }

  /** The paths by which a link could name a file, from the nearest to the style that it has. */
  private pathsTo({ file, style }: Target, link: Link, note: string): string[] {
    const hasExtension = link.path === '' ? link.form !== 'wiki' : isNote(link.path);
    const path =
      (hasExtension ? file : file.replace(/\.md$/i, '')) + (link.path.endsWith('/') ? '/' : '');
    const steps = stepsBetween(folderOf(note), path);
    const hasDot = link.form === 'wiki' || link.path.startsWith('./');
    const relative = steps === '' || (hasDot && !steps.startsWith('..')) ? `./${steps}` : steps;
    const rooted = link.path.startsWith('/') ? `/${path}` : path;
    const name = posix.basename(path);
    const leadsThere = (each: string): boolean =>
      resolve({ ...link, path: each }, note, this.after)?.file === file;
    if (style === 'relative') return [relative, ...[name].filter(leadsThere)];
    const isBare = !link.path.includes('/') && this.after.endingIn(name, note).length === 1;
    return [...(isBare ? [name] : []), rooted, relative, name].filter(leadsThere);
  }
}

/** As Obsidian follows a link, except that a Markdown link is first tried as other editors read it. */
function resolve({ form, path }: Link, note: string, names: FileNames): Target | undefined {
  if (path === '') return { file: note, style: form === 'wiki' ? 'name' : 'relative' };
  const as = (style: Target['style'], file: string | undefined): Target | undefined =>
    file === undefined ? undefined : { file, style };
  if (path.startsWith('/')) return as('root', names.at(tidy('.', path)));
  const beside = tidy(folderOf(note), path);
  // Such a path says where it leads even if nothing is there, as before a picture has been synced.
  if (EXPLICITLY_RELATIVE.test(path)) return as('relative', names.at(beside) ?? beside);
  const isMarkdown = form !== 'wiki';
  const isBare = !path.includes('/');
  // A bare name does not mean a folder.
  const at = (each: string): string | undefined =>
    [names.at(each)].find((file = '') => !isBare || posix.extname(file) !== '');
  return (
    as('relative', isMarkdown ? at(beside) : undefined) ??
    as(isBare ? 'name' : 'root', at(tidy('.', path))) ??
    as('name', names.endingIn(path, note)[0]) ??
    as('relative', isMarkdown && FILE_IN_FOLDER.test(path) ? beside : undefined)
  );
}

const tidy = (folder: string, path: string): string =>
  posix.join(folder || '.', path).replace(/^\.$|\/$|^\.\/$/g, '');

/** Unlike `posix.relative`, it does not depend on the working folder for a path that leaves the vault. */
function stepsBetween(folder: string, path: string): string {
  const [from, to] = [folder ? folder.split('/') : [], path.split('/')];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return '../'.repeat(from.length - shared) + to.slice(shared).join('/');
}
