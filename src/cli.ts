// Starts the program from V8's saved compilation of it, since compiling is half of a short command's time.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { readCache, writeCache } from './disk/cache';
import { stateFolder } from './disk/state';
import type * as Main from './main';

const filename = join(__dirname, 'main.cjs');
// V8 saves only the functions that have run, so each command has a compilation of its own.
const command = process.argv.slice(2).find((word) => /^[a-z]{2,12}$/.test(word));
// It checks only the source's length, and an update may have replaced the program before this file.
const cache = {
  folder: stateFolder(process.env),
  name: `code ${process.versions.v8} ${process.arch} ${statSync(filename).mtimeMs} ${command ?? ''}`,
};

const cachedData = readCache(cache)?.bytes;
// The build leaves only ASCII in it, which needs no decoding.
const source = readFileSync(filename, 'latin1');
const script = new Script(`(function (module, require, __filename) {${source}\n})`, {
  filename,
  cachedData,
});
const main = { exports: {} as typeof Main };
(script.runInThisContext() as (...scope: unknown[]) => void)(main, require, __filename);
void main.exports.startCommandLine(() => {
  if (!cachedData || script.cachedDataRejected) writeCache(cache, script.createCachedData());
});
