// Loads the main bundle from V8's saved compilation of it, since compiling is half of a short command's time.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { readCache, writeCache, type CacheFile } from './disk/cache';
import { stateFolder } from './disk/state';
import type * as Main from './main';

export interface LoadedMain {
  main: typeof Main;
  /** Saves the compilation for the command that has run, unless it is the one that was loaded. */
  save: (command: string) => void;
}

const filename = join(__dirname, 'main.cjs');
// V8 checks only the source's length, and an update may have replaced the bundle before this file.
const edition = `${process.versions.v8} ${process.arch} ${statSync(filename).mtimeMs}`;

/** V8 saves only the functions that have run, so each command has a compilation of its own. */
const cacheFor = (command: string): CacheFile => ({
  folder: stateFolder(process.env),
  name: `code ${edition} ${command}`,
});

/** The arguments are not parsed yet, so any word may be the command. The empty word stands for none. */
function findCompilation(args: string[]): { command: string; bytes: Buffer } | undefined {
  for (const command of [...args.filter((word) => /^[a-z]+$/.test(word)), '']) {
    const bytes = readCache(cacheFor(command))?.bytes;
    if (bytes) return { command, bytes };
  }
  return undefined;
}

export function loadMain(args: string[]): LoadedMain {
  const saved = findCompilation(args);
  // The build leaves only ASCII in the bundle, so it needs no decoding.
  const source = readFileSync(filename, 'latin1');
  const script = new Script(`(function (module, require, __filename) {${source}\n})`, {
    filename,
    cachedData: saved?.bytes,
  });
  const module = { exports: {} as typeof Main };
  (script.runInThisContext() as (...scope: unknown[]) => void)(module, require, __filename);
  const save = (command: string): void => {
    if (command !== saved?.command || script.cachedDataRejected)
      writeCache(cacheFor(command), script.createCachedData());
  };
  return { main: module.exports, save };
}
