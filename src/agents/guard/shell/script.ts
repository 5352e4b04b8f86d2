// This file walks a script as a shell would, and takes every command in it to run and to succeed.
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { joinContents, toPlainText, type Content, type Step } from '../steps/step';
import { expandGlob } from './glob';
import { parseScript, type Command, type Word } from './parse';
import { runProgram } from './programs';
import type { Argument, Shell } from './shell';

const DEEPEST = 8;
/** A script that doubles a variable on each line could otherwise fill the memory. */
const LONGEST_VARIABLE = 100_000;

export function readScript(script: string, cwd: string, hasWindowsPaths: boolean): Step[] {
  const steps: Step[] = [];
  new Walk(steps, cwd, new Map([['HOME', homedir()]]), hasWindowsPaths, 0).runScript(script);
  return steps;
}

class Walk implements Shell {
  constructor(
    readonly steps: Step[],
    public cwd: string | undefined,
    private readonly variables: Map<string, string | undefined>,
    private readonly hasWindowsPaths: boolean,
    private readonly depth: number,
  ) {}

  locate(path: Argument): string | undefined {
    if (!path || path.includes('\0')) return undefined;
    return isAbsolute(path) || this.cwd !== undefined ? resolve(this.cwd ?? '', path) : undefined;
  }

  runScript(script: string): Content {
    if (this.depth > DEEPEST) return undefined;
    return this.inSubshell(parseScript(script, this.hasWindowsPaths), undefined);
  }

  private inSubshell(commands: Command[], input: Content): Content {
    const { steps, cwd, variables, hasWindowsPaths, depth } = this;
    return new Walk(steps, cwd, variables, hasWindowsPaths, depth + 1).runAll(commands, input);
  }

  /** Returns what the commands print. */
  private runAll(commands: Command[], given: Content): Content {
    const outputs: Content[] = [];
    let input = given;
    for (const command of commands) {
      const output = this.run(command, input);
      input = command.isPiped ? output : undefined;
      if (!command.isPiped) outputs.push(output);
    }
    return joinContents(outputs);
  }

  private run({ words, redirects, group }: Command, piped: Content): Content {
    let input = piped;
    const targets: { file: string; kind: 'write' | 'append'; isOutput: boolean }[] = [];
    let isRedirected = false;
    for (const { operator, word } of redirects) {
      const text = this.expand(word);
      const file = operator.includes('<<') ? undefined : this.locate(text);
      if (operator.includes('<<'))
        input = text === undefined ? text : [text + (operator.endsWith('<<<') ? '\n' : '')];
      else if (operator.includes('<')) {
        input = file === undefined ? file : [{ file }];
        if (file) this.steps.push({ kind: 'read', file });
      } else {
        const isOutput = /^[1&]?>/.test(operator);
        const isDescriptor = operator.endsWith('&') && /^(?:\d+|-)$/.test(text ?? '');
        const kind = operator.endsWith('>>') ? 'append' : 'write';
        if (file && !isDescriptor) targets.push({ file, kind, isOutput });
        isRedirected ||= isOutput;
      }
    }
    const output = !group
      ? this.runWords(words, input)
      : group.isSubshell
        ? this.inSubshell(group.commands, input)
        : this.runAll(group.commands, input);
    for (const { file, kind, isOutput } of targets)
      this.steps.push({ kind, file, content: isOutput ? output : undefined });
    return isRedirected ? [] : output;
  }

  private runWords(words: Word[], input: Content): Content {
    const args: Argument[] = [];
    for (const word of words) {
      const start = word[0]?.isQuoted ? '' : (word[0]?.text ?? '');
      const isSetting = args.length === 0 || /^(?:export|local|readonly)$/.test(args[0] ?? '');
      const name = isSetting ? /^([A-Za-z_]\w*)=/.exec(start)?.[1] : undefined;
      if (name) {
        const value = this.expand([{ text: start.slice(name.length + 1) }, ...word.slice(1)]);
        this.variables.set(name, (value?.length ?? 0) > LONGEST_VARIABLE ? undefined : value);
        continue;
      }
      const text = this.expand(word);
      const isPattern = word.some((part) => !part.isQuoted && /[*?]/.test(part.text ?? ''));
      const files = isPattern && text && this.cwd ? expandGlob(text, this.cwd) : [];
      for (const each of files.length > 0 ? files : [text]) args.push(each);
    }
    // A loop's variable has many values, and so is not known.
    if (args[0] === 'for') this.variables.delete(args[1] ?? '');
    return args.length > 0 ? runProgram(this, args, input) : [];
  }

  private expand(word: Word): Argument {
    const texts = word.map(({ text, isQuoted, variable, commands }, index) => {
      if (commands) return dropLastBreaks(toPlainText(this.inSubshell(commands, undefined)));
      if (variable) return variable === 'PWD' ? this.cwd : this.variables.get(variable);
      return index === 0 && !isQuoted ? text?.replace(/^~(?=$|[/\\])/, () => homedir()) : text;
    });
    return texts.includes(undefined) ? undefined : texts.join('');
  }
}

function dropLastBreaks(text: string | undefined): string | undefined {
  let end = text?.length ?? 0;
  while (text?.[end - 1] === '\n') end--;
  return text?.slice(0, end);
}
