// This file splits a note's path into the parts that Obsidian Tasks names. The top of the vault is `/`.
export const toFilename = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const toFolder = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1) || '/';

export const toRoot = (path: string): string => path.slice(0, path.indexOf('/') + 1) || '/';

export const withoutExtension = (path: string): string =>
  path.endsWith('.md') ? path.slice(0, -3) : path;
