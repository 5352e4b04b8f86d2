// This file has what a program is given when a script is walked, and the steps that several programs share.
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ignoreFailure } from '../../../core/failures';
import type { Content, Step } from '../steps/step';

/** An argument is undefined if only running the script could tell it. */
export type Argument = string | undefined;

export interface Shell {
  steps: Step[];
  /** The folder is undefined after a `cd` to somewhere unknown. */
  cwd: string | undefined;
  locate(path: Argument): string | undefined;
  runScript(script: string): Content;
}

type WithoutFile<Each> = Each extends Step ? Omit<Each, 'file'> : never;

export function addSteps(shell: Shell, paths: Argument[], step: WithoutFile<Step>): void {
  for (const path of paths) {
    const file = shell.locate(path);
    if (file) shell.steps.push({ ...step, file });
  }
}

const isFlag = (arg: Argument): boolean => /^-./.test(arg ?? '');

export function listOperands(args: Argument[]): Argument[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.filter((arg, index) => index > end || !isFlag(arg));
}

/** Says whether a one-letter flag is given, alone or among others, or else its long form. */
export const hasFlag = (args: Argument[], letter: string, long: string): boolean =>
  args.some(
    (arg = '') => arg.split('=')[0] === long || /^-[a-zA-Z0-9]+/.exec(arg)?.[0].includes(letter),
  );

export const isFolder = (path: string): boolean =>
  ignoreFailure(() => statSync(path, { throwIfNoEntry: false })?.isDirectory()) ?? false;

/** Adds the steps of `cp` or `mv`. */
export function transfer(shell: Shell, args: Argument[], isMove: boolean): void {
  const flagAt = args.findIndex((arg) => arg === '-t' || arg === '--target-directory');
  const sources = listOperands(flagAt < 0 ? args : args.toSpliced(flagAt, 2));
  const given = flagAt < 0 ? sources.pop() : args[flagAt + 1];
  const target = shell.locate(given);
  if (!target) {
    addSteps(shell, sources, { kind: isMove ? 'remove' : 'name' });
    return;
  }
  const isInto = flagAt >= 0 || given?.endsWith('/') === true || isFolder(target);
  const keepsTarget = hasFlag(args, 'n', '--no-clobber');
  for (const source of sources) {
    const from = shell.locate(source);
    const file = isInto ? from && join(target, basename(from)) : target;
    if (!file || (keepsTarget && ignoreFailure(() => statSync(file)))) continue;
    if (from && isMove) shell.steps.push({ kind: 'move', file, from });
    else shell.steps.push({ kind: 'write', file, content: from ? [{ file: from }] : undefined });
    if (!isMove) addSteps(shell, [source], { kind: 'name' });
  }
}
