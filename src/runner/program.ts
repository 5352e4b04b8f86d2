// This file checks that a command can be started, before any task is claimed for it.
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { basename, delimiter } from 'node:path';
import which from 'which';
import { ignoreFailure } from '../core/failures';
import { Refusal } from '../core/refusal';

const LONGEST_INTERPRETER_LINE = 256;
const INTERPRETER = /^(?:(?:ba|da|z)?sh|node|python[\d.]*|ruby|perl|php)(?:\.exe)?$/i;
/** A word with an extension, and no dash in front, is a script where it follows an interpreter. */
const SCRIPT = /^[^-].*\.\w+$/;

export type CommandLine = [program: string, ...args: string[]];

export const refuseProgram = (name: string, cause: string): Refusal =>
  new Refusal('misconfigured', `Cannot start ${JSON.stringify(name)}: ${cause}.`);

/** A missing script or interpreter may let the command start and then fail, which would count against every task. */
export function checkProgram([name, script = '']: CommandLine): void {
  const path = findProgram(name);
  if (!path) throw refuseProgram(name, explainMissing(name));
  const isScript = INTERPRETER.test(basename(name)) && SCRIPT.test(script);
  if (isScript && !existsSync(script) && !findProgram(script))
    throw refuseProgram(script, 'it does not exist');
  const missing = listInterpreters(path).find((each) => !findProgram(each));
  if (missing === undefined) return;
  throw refuseProgram(
    name,
    missing.endsWith('\r')
      ? 'its first line ends in a carriage return. Save it with LF line ends'
      : `its first line names ${JSON.stringify(missing)}, which cannot be found or run`,
  );
}

/** On Windows the second look finds a script whose extension is not in PATHEXT. */
const findProgram = (name: string): string | null =>
  which.sync(name, { nothrow: true }) ?? which.sync(name, { nothrow: true, pathExt: delimiter });

function explainMissing(name: string): string {
  const isBare = basename(name) === name;
  if (existsSync(name)) {
    if (statSync(name).isDirectory()) return 'it is a folder';
    return isBare
      ? `it is not on the PATH. For the file in this folder, write ./${name}`
      : 'it is not executable';
  }
  const cause = isBare ? 'it is not on the PATH' : 'it does not exist';
  return /\s/.test(name)
    ? `${cause}. No shell is used, so give the program and each argument as separate words`
    : cause;
}

/** Lists the programs that a script's `#!` line needs. */
function listInterpreters(path: string): string[] {
  const [, line] = /^#!([^\n]*)\n/.exec(ignoreFailure(() => readStart(path)) ?? '') ?? [];
  const [first, second] = line?.match(/[^ \t]+/g) ?? [];
  if (!first) return [];
  // The flags and variables that `env` may be given first are left to it.
  const named = basename(first) === 'env' && second && !/^-|=/.test(second) ? [second] : [];
  // Windows has no such paths, so there the interpreter is looked up by its name alone.
  return process.platform === 'win32' ? [basename(named[0] ?? first).trim()] : [first, ...named];
}

function readStart(path: string): string {
  const file = openSync(path, 'r');
  try {
    const start = Buffer.alloc(LONGEST_INTERPRETER_LINE);
    return start.toString('utf8', 0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}
