// This file has what a program is given when a script is walked, and the ways in which programs read their arguments.
import type { Content, ToolStep } from '../steps/step';

export interface Shell {
  steps: ToolStep[];
  cwd: string;
  variables: Map<string, string>;
  /** The script has made these folders by now. */
  madeFolders: Set<string>;
  /** The last command is known to have succeeded or failed. That is known only of `echo`, and of a test for a file. */
  hasSucceeded: boolean | undefined;
  locate(path: string): string;
  /** These two return what is printed. */
  runScript(script: string): Content;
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
