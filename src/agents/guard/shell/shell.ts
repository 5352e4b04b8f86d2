// This file has what a program is given when a script is walked, and the ways in which programs read their arguments.
import type { Content, ToolStep } from '../steps/step';

export interface Shell {
  steps: ToolStep[];
  cwd: string;
  variables: Map<string, string>;
  /** The script has made these folders by now. */
  madeFolders: Set<string>;
  /** This says whether the last command succeeded. That is known only of `echo`, and of a test for a file. */
  hasSucceeded: boolean | undefined;
  /** Makes a path absolute, as far as the working folder is known. */
  locate(path: string): string;
  /** Walks a nested script, and returns what it prints. */
  runScript(script: string): Content;
  /** Follows a program that another one starts, and returns what it prints. */
  runProgram(words: string[], input: Content): Content;
}

type WithoutFile<Each> = Each extends ToolStep ? Omit<Each, 'file'> : never;

export function addSteps(shell: Shell, paths: string[], step: WithoutFile<ToolStep>): void {
  for (const path of paths) if (path) shell.steps.push({ ...step, file: shell.locate(path) });
}

export function listOperands(args: string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.filter((arg, index) => index > end || !/^-./.test(arg));
}

/** Says whether a one-letter flag is given, alone or among others, or else its long form. */
export const hasFlag = (args: string[], letter: string, long: string): boolean =>
  args.some(
    (arg) => arg.split('=')[0] === long || /^-[a-zA-Z0-9]+/.exec(arg)?.[0].includes(letter),
  );
