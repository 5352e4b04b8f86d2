// Paths inside a vault are relative to its root and use "/" on every platform. The root is "".
import { dirname, isAbsolute, relative, sep } from 'node:path';

export const isNote = (name: string): boolean => /\.(?:md|markdown)$/i.test(name);

export const withExtension = (path: string): string => (isNote(path) ? path : `${path}.md`);

export const joinPath = (folder: string, name: string): string =>
  folder ? `${folder}/${name}` : name;

export const findParentFolder = (path: string): string =>
  path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** Lists the folders that hold a path, the nearest first, without the root. */
export function foldersAbove(path: string): string[] {
  const folder = findParentFolder(path);
  return folder ? [folder, ...foldersAbove(folder)] : [];
}

export const isWithin = (path: string, folder: string): boolean =>
  folder === '' ||
  (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/'));

/** Folds a name, so that names compare as they do on macOS and Windows, and as people expect everywhere. */
export const folded = (name = ''): string => name.normalize().toLowerCase();

/** Removes the stray slashes of a path from a settings file. Returns undefined if the path leaves the vault. */
export function tidyPath(path: string): string | undefined {
  const parts = path
    .trim()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.');
  return parts.includes('..') || /^[a-z]:$|^~$/i.test(parts[0] ?? '') ? undefined : parts.join('/');
}

export const isHidden = (path: string): boolean => /(?:^|\/)\./.test(path);

/** Names the file that iCloud leaves in the place of a note that it has not downloaded. */
export const namePlaceholder = (path: string): string => path.replace(/[^/]+$/, '.$&.icloud');

export const isArchived = (path: string): boolean =>
  /(?<!\p{L})archives?(?:\/|\.md$|\.markdown$|$)/iu.test(path);

/** Returns a file's path within a folder, with "/", or undefined if the file is elsewhere. */
export function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  const isOutside = path === '..' || path.startsWith(`..${sep}`) || isAbsolute(path);
  return isOutside ? undefined : path.replaceAll(sep, '/');
}

/** Lists a folder and those above it, the nearest first. */
export const listUpwards = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...listUpwards(dirname(folder))];
