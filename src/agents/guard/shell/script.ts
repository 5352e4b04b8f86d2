// This file walks a script as a shell would. It takes each command to run, unless a test for a file rules that out.
import { homedir } from 'node:os';
import { isAbsolute, normalize, resolve } from 'node:path';
import { LONGEST_PATH, toPlainText, UNKNOWN, type Content, type ToolStep } from '../steps/step';
import { expandGlob, WILDCARD } from './files';
import { parseScript, type Command, type CommandGroup, type Redirect, type Word } from './parse';
import { runProgram } from './programs';
import type { Shell } from './shell';

const DEEPEST = 8;
/** A script that doubles a variable on each line could otherwise fill the memory. */
const LONGEST_VARIABLE = 100_000;
const LONGEST_BRACES = 1000;
/** A script's loops are followed for this many rounds in all. A loop that would need more is walked once, with an unknown value. */
const MOST_ROUNDS = 2000;
/** The walk stops after this many words, since loops and nested scripts can multiply those that the parser allows. */
const MOST_WORDS = 100_000;

export const readScript = (script: string, cwd: string, hasWindowsPaths: boolean): ToolStep[] => {
  const walk = new Walk(cwd, hasWindowsPaths);
  walk.runScript(script);
  return walk.steps;
};

/** A redirection sends a command's output, or its errors, to a target. */
interface Target {
  file: string;
  kind: 'write' | 'append';
  isOutput: boolean;
}

class Walk implements Shell {
  readonly steps: ToolStep[] = [];
  readonly variables = new Map<string, string>();
  readonly madeFolders = new Set<string>();
  hasSucceeded: boolean | undefined;
  private depth = 0;
  private roundsLeft = MOST_ROUNDS;
  private wordsLeft = MOST_WORDS;
  /** A `for` leaves its variable and its values here, for the body that follows it. */
  private loop: { name: string; values: string[] } | undefined;

  constructor(
    public cwd: string,
    private readonly hasWindowsPaths: boolean,
  ) {}

  locate(given: string): string {
    // Git Bash writes a drive as a folder.
    const path = process.platform === 'win32' ? given.replace(/^\/([a-z])\//i, '$1:/') : given;
    const whole = isAbsolute(path) || path.startsWith(UNKNOWN) ? path : `${this.cwd}/${path}`;
    if (whole.length > LONGEST_PATH) return UNKNOWN;
    return isAbsolute(whole) ? resolve(whole) : UNKNOWN + normalize(whole);
  }

  runScript(script: string): Content {
    if (this.depth > DEEPEST) return [UNKNOWN];
    return this.runSubshell(parseScript(script, this.hasWindowsPaths), [UNKNOWN]);
  }

  runProgram(words: string[], input: Content): Content {
    if (this.depth > DEEPEST) return [UNKNOWN];
    return this.descend(() => runProgram(this, words, input));
  }

  private runSubshell(commands: Command[], input: Content): Content {
    return this.descend(() => this.runAll(commands, input));
  }

  /** Runs what a shell would run in a process of its own, whose folder and outcome are not the script's. */
  private descend(run: () => Content): Content {
    const { cwd } = this;
    this.depth++;
    const output = run();
    this.depth--;
    [this.cwd, this.hasSucceeded] = [cwd, undefined];
    return output;
  }

  /** Returns what the commands print. */
  private runAll(commands: Command[], given: Content): Content {
    const outputs: Content[] = [];
    let [input, isSkipped] = [given, false];
    for (const [index, command] of commands.entries()) {
      const { needsSuccess, isPiped, group, words } = command;
      this.wordsLeft -= Math.max(words.length, 1);
      if (this.wordsLeft < 0) return [UNKNOWN];
      const earlier = this.hasSucceeded;
      // A pipeline runs or is skipped as a whole.
      if (!commands[index - 1]?.isPiped)
        isSkipped = needsSuccess !== undefined && earlier === !needsSuccess;
      if (isSkipped) continue;
      const output = this.run(command, input);
      const isSureToRun = needsSuccess === undefined || earlier !== undefined;
      // An `else` goes by the condition, whatever its `then` has done.
      if (group?.kind === 'branch') this.hasSucceeded = earlier;
      else if (!isSureToRun) this.hasSucceeded = undefined;
      input = isPiped ? output : [UNKNOWN];
      if (!isPiped) outputs.push(group && !isSureToRun ? [UNKNOWN] : output);
    }
    return outputs.flat();
  }

  private run({ words, redirects, group }: Command, piped: Content): Content {
    const { input, targets, isRedirected } = this.followRedirects(redirects, piped);
    const output = group ? this.runGroup(group, input) : this.runWords(words, input);
    for (const { file, kind, isOutput } of targets)
      this.steps.push({ kind, file, content: isOutput ? output : [UNKNOWN] });
    return isRedirected ? [] : output;
  }

  /** Finds what a command reads and which files it writes. If it `isRedirected`, it prints nothing itself. */
  private followRedirects(
    redirects: Redirect[],
    piped: Content,
  ): { input: Content; targets: Target[]; isRedirected: boolean } {
    let input = piped;
    const targets: Target[] = [];
    let isRedirected = false;
    for (const { operator, word } of redirects) {
      const text = this.expand(word);
      if (operator.includes('<<')) input = [text + (operator.endsWith('<<<') ? '\n' : '')];
      else if (operator.includes('<')) {
        input = [{ file: this.locate(text) }];
        this.steps.push({ kind: 'read', file: this.locate(text) });
      } else {
        const isOutput = /^[1&]?>/.test(operator);
        const isDescriptor = operator.endsWith('&') && /^(?:\d+|-)$/.test(text);
        const kind = operator.endsWith('>>') ? 'append' : 'write';
        if (!isDescriptor) targets.push({ file: this.locate(text), kind, isOutput });
        isRedirected ||= isOutput;
      }
    }
    return { input, targets, isRedirected };
  }

  private runGroup({ kind, commands }: CommandGroup, input: Content): Content {
    if (kind === 'subshell') return this.runSubshell(commands, input);
    const { name = '', values = [] } = this.loop ?? {};
    this.loop = undefined;
    const isFollowed = kind === 'loop' && values.length > 0 && values.length <= this.roundsLeft;
    if (isFollowed) this.roundsLeft -= values.length;
    const outputs = (isFollowed ? values : [UNKNOWN]).map((value) => {
      this.variables.set(name, value);
      return this.runAll(commands, input);
    });
    this.hasSucceeded = undefined;
    return kind === 'loop' && !isFollowed ? [UNKNOWN] : outputs.flat();
  }

  /** Sets the variables that a command's words assign, and returns the arguments that its other words become. */
  private readArguments(words: Word[]): string[] {
    const args: string[] = [];
    for (const word of words) {
      const mayAssign =
        args.length === 0 || /^(?:export|local|readonly|declare)$/.test(args[0] ?? '');
      if (mayAssign && this.assign(word)) continue;
      for (const each of expandBraces(word)) for (const arg of this.split(each)) args.push(arg);
    }
    return args;
  }

  /** Sets a variable if the word has the form `name=value`, and says whether it has. */
  private assign(word: Word): boolean {
    const start = word[0]?.isQuoted ? '' : (word[0]?.text ?? '');
    const name = /^([A-Za-z_]\w*)=/.exec(start)?.[1];
    if (!name) return false;
    const value = this.expand([{ text: start.slice(name.length + 1) }, ...word.slice(1)]);
    this.variables.set(name, value.length > LONGEST_VARIABLE ? UNKNOWN : value);
    return true;
  }

  private runWords(words: Word[], input: Content): Content {
    const args = this.readArguments(words);
    this.hasSucceeded = undefined;
    if (args[0] === 'for') this.loop = { name: args[1] ?? '', values: args.slice(3) };
    if (args.length === 0 || args[0] === 'for') return [];
    const isNegated = args[0] === '!';
    const output = runProgram(this, args.slice(isNegated ? 1 : 0), input);
    if (isNegated) this.negate();
    return output;
  }

  private negate(): void {
    if (this.hasSucceeded !== undefined) this.hasSucceeded = !this.hasSucceeded;
  }

  /** Gives the arguments that one word becomes. */
  private split(word: Word): string[] {
    const text = this.expand(word);
    if (word.every((part) => !part.isQuoted && part.text === undefined))
      return text.split(/\s+/).filter(Boolean);
    const isPattern = word.some((part) => !part.isQuoted && WILDCARD.test(part.text ?? ''));
    const files = isPattern ? expandGlob(this.locate(text)) : [];
    return files.length > 0 ? files : [text];
  }

  private expand(word: Word): string {
    const texts = word.map(({ text, isQuoted, variable, commands }, index) => {
      if (commands) return dropLastBreaks(toPlainText(this.runSubshell(commands, [UNKNOWN])));
      if (variable === 'PWD') return this.cwd;
      if (variable) return this.variables.get(variable) ?? findInherited(variable);
      return index === 0 && !isQuoted ? text?.replace(/^~(?=$|[/\\])/, () => homedir()) : text;
    });
    return texts.map((text) => text ?? UNKNOWN).join('');
  }
}

/** A client gives its hooks much the same environment as its shell, so the hook's own variables stand in for the shell's. */
const findInherited = (name: string): string | undefined =>
  name === 'HOME' ? homedir() : Object.hasOwn(process.env, name) ? process.env[name] : undefined;

/** Expands a word's first `{a,b}`. */
function expandBraces(word: Word): Word[] {
  for (const [index, { text = '', isQuoted }] of word.entries()) {
    if (isQuoted || text.length > LONGEST_BRACES) continue;
    const [whole, choices] = /\{([^{},]*,[^{}]*)\}/.exec(text) ?? [];
    if (whole && choices)
      return choices
        .split(',')
        .map((choice) => word.with(index, { text: text.replace(whole, () => choice) }));
  }
  return [word];
}

function dropLastBreaks(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}
