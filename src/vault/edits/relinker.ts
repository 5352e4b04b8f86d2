// The relinker keeps links leading where they did, when their text or their targets move.

import { posix } from 'node:path';
import { findParentFolder, isNote } from '../../disk/paths';
import type { FileMove } from '../../disk/writer';
import { editCanvas, isCanvas } from '../../markdown/text/canvas';
import { encodePath, type Link } from '../../markdown/text/link-paths';
import { findLinks } from '../../markdown/notes/links';
import { applySplices, type Splice } from '../../markdown/text/splice';
import type { FileNames } from '../notes/file-names';

/** A target is the file that a link leads to, with what the link's path is counted from. */
interface LinkTarget {
  file: string;
  style: 'relative' | 'root' | 'name';
}

/** A block that goes to another note has `newId` there. */
export interface BlockMove extends FileMove {
  id: string;
  newId: string;
}

/** Obsidian ignores the case of a block's id. */
const blockKey = (note: string, id: string): string => `${note}#^${id.toLowerCase()}`;

const EXPLICITLY_RELATIVE = /^\.\.?(?:\/|$)/;
/** This pattern matches a path such as `img/plan.png`, and not a web address that lacks its scheme. */
const FILE_IN_FOLDER = /^[^./]+\/.*\.\w{1,8}$/;

export class Relinker {
  /** Each notice names a link for which no spelling leads to the right file. */
  readonly notices = new Set<string>();
  private readonly after: FileNames;
  private readonly moved: Map<string, string>;
  private readonly blocks: Map<string, BlockMove>;

  constructor(
    private readonly before: FileNames,
    moves: FileMove[],
    blocks: BlockMove[],
    created: string[],
  ) {
    this.after = before.after([...moves, ...created.map((to) => ({ to }))]);
    this.moved = new Map(moves.map(({ from, to }) => [from, to]));
    this.blocks = new Map(blocks.map((block) => [blockKey(block.from, block.id), block]));
  }

  /** Rewrites the links of a text that is in the note `from`, and will be in `to`. */
  inText(text: string, from: string, to = this.moved.get(from) ?? from): Splice[] {
    return findLinks(text).flatMap((link) => {
      const was = resolve(link, from, this.before);
      if (!was) return [];
      const block = link.block && this.blocks.get(blockKey(was.file, link.block.id));
      const file = block?.to ?? this.moved.get(was.file) ?? was.file;
      const path = this.respell(link, { ...was, file }, to);
      if (path === undefined) {
        this.notices.add(
          `In ${to}, the link to ${link.path || from} is broken: a wikilink cannot name ${file}.`,
        );
        return [];
      }
      const { start, end } = link;
      if (link.block && block && block.newId !== block.id) {
        const fragment = text.slice(end, link.block.start) + block.newId;
        return { start, end: link.block.start + link.block.id.length, text: path + fragment };
      }
      return path === link.written ? [] : { start, end, text: path };
    });
  }

  /** Rewrites the links of a note, or of a canvas, whose cards each show a file or hold Markdown. */
  inFile(content: string, path: string): Splice[] {
    if (!isCanvas(path)) return this.inText(content, path);
    return editCanvas(content, {
      file: (file) => this.moved.get(this.before.at(file) ?? '') ?? file,
      text: (text) => applySplices(text, this.inText(text, path)),
    });
  }

  /** Spells a link in this note so that it leads to its target. The result is undefined if no spelling would. */
  private respell(link: Link, target: LinkTarget, note: string): string | undefined {
    const now = resolve(link, note, this.after);
    // Obsidian finds a file by its name whatever the path says, but other editors do not.
    if (now?.file === target.file && (target.style === 'name' || now.style === target.style))
      return link.written;
    return this.listPaths(target, link, note)
      .map((path) => encodePath(link, path))
      .find((each) => each !== undefined);
  }

  /** Lists the paths by which a link could name a file, starting with the nearest to the link's own style. */
  private listPaths({ file, style }: LinkTarget, link: Link, note: string): string[] {
    const hasExtension = link.path === '' ? link.form !== 'wiki' : isNote(link.path);
    const path =
      (hasExtension ? file : file.replace(/\.md$/i, '')) + (link.path.endsWith('/') ? '/' : '');
    const steps = findRelativePath(findParentFolder(note), path);
    const hasDot = link.form === 'wiki' || link.path.startsWith('./');
    const relative = steps === '' || (hasDot && !steps.startsWith('..')) ? `./${steps}` : steps;
    const rooted = link.path.startsWith('/') ? `/${path}` : path;
    const name = posix.basename(path);
    const leadsThere = (each: string): boolean =>
      resolve({ ...link, path: each }, note, this.after)?.file === file;
    if (style === 'relative') return [relative, ...[name].filter(leadsThere)];
    const isBare = !link.path.includes('/') && this.after.isUnique(name);
    return [...(isBare ? [name] : []), rooted, relative, name].filter(leadsThere);
  }
}

/** Follows a link as Obsidian does, except that a Markdown link is first tried as other editors read it. */
function resolve({ form, path }: Link, note: string, names: FileNames): LinkTarget | undefined {
  if (path === '') return { file: note, style: form === 'wiki' ? 'name' : 'relative' };
  const as = (style: LinkTarget['style'], file: string | undefined): LinkTarget | undefined =>
    file === undefined ? undefined : { file, style };
  if (path.startsWith('/')) return as('root', names.at(tidy('.', path)));
  const beside = tidy(findParentFolder(note), path);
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
    as('name', names.endingIn(path, note)) ??
    as('relative', isMarkdown && FILE_IN_FOLDER.test(path) ? beside : undefined)
  );
}

const tidy = (folder: string, path: string): string =>
  posix.join(folder || '.', path).replace(/^\.$|\/$|^\.\/$/g, '');

/** `posix.relative` will not do, since it depends on the working folder for a path that leaves the vault. */
function findRelativePath(folder: string, path: string): string {
  const [from, to] = [folder ? folder.split('/') : [], path.split('/')];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return '../'.repeat(from.length - shared) + to.slice(shared).join('/');
}
