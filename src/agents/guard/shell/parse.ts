// This file splits a POSIX shell script into commands and words. It runs nothing, and accepts any text.
import { UNKNOWN } from '../steps/step';

/** A part of a word is text, a variable, or commands whose output goes there. A part with none of them is unknown. */
export interface WordPart {
  text?: string;
  isQuoted?: boolean;
  variable?: string;
  commands?: Command[];
}

export type Word = WordPart[];

export interface Redirect {
  /** The operator includes any descriptor before it, as in `2>`. */
  operator: string;
  /** The word is the file's path, or a here-document's body. */
  word: Word;
}

/** A `branch` is a `then` or an `else`, and a `loop` is the body of the `for` or `while` before it. */
export interface CommandGroup {
  kind: 'subshell' | 'list' | 'branch' | 'loop';
  commands: Command[];
}

export interface Command {
  words: Word[];
  redirects: Redirect[];
  /** A group stands in the place of words. */
  group?: CommandGroup;
  /** If this is true, the command runs only after a success, as with `&&`. If it is false, it runs only after a failure. */
  needsSuccess?: boolean | undefined;
  /** The next command reads this one's output. */
  isPiped?: boolean;
}

const DEEPEST = 40;
/** A script is read no further than this many words, blanks and marks. No model writes so many, and the hook must end in time. */
const MOST_TOKENS = 100_000;

const BLANKS = /(?:[ \t\r]|\\\r?\n)+|#.*/y;
const SEPARATOR = /&&|\|\||\|&?|;+|&|\n/y;
const REDIRECT = /(?:&>>?|\d?(?:<<<|<<-?|>>|>\||[<>]&|<>|[<>]))(?!\()/y;
const BARE = /[^ \t\r\n;&|<>()'"`$\\]+/y;
const VARIABLE = /\$(?:[A-Za-z_]\w*|\{[A-Za-z_]\w*\})/y;
const KEYWORD = /(?:while|until)(?=\s)/y;

/** A branch's closer only looks ahead, since the `if` around the branch has to read that word too. */
const GROUPS: {
  kind: CommandGroup['kind'];
  opener: RegExp;
  closer: RegExp;
  needsSuccess?: boolean;
}[] = [
  { kind: 'subshell', opener: /\(/y, closer: /\)/y },
  { kind: 'list', opener: /\{(?=\s)/y, closer: /\}/y },
  { kind: 'list', opener: /if(?=\s)/y, closer: /fi(?![^\s;&|<>)])/y },
  {
    kind: 'branch',
    opener: /then(?=\s)/y,
    closer: /(?=(?:else|elif|fi)(?![^\s;&|<>)]))/y,
    needsSuccess: true,
  },
  {
    kind: 'branch',
    opener: /el(?:se|if)(?=\s)/y,
    closer: /(?=fi(?![^\s;&|<>)]))/y,
    needsSuccess: false,
  },
  { kind: 'loop', opener: /do(?=\s)/y, closer: /done(?![^\s;&|<>)])/y },
];

const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  '\\': '\\',
  "'": "'",
  '"': '"',
};

/** Decodes the escapes of `printf` and `$'…'`. */
export const unescape = (text: string): string =>
  text.replace(/\\([^])/g, (_, mark: string) => ESCAPES[mark] ?? UNKNOWN);

/** With `hasWindowsPaths`, a backslash outside quotes is part of a path. */
export const parseScript = (text: string, hasWindowsPaths: boolean): Command[] =>
  new Parser(text, hasWindowsPaths, 0).readCommands();

class Parser {
  private at = 0;
  private tokens = 0;
  /** The bodies of these here-documents start at the next line. */
  private awaited: Redirect[] = [];

  constructor(
    private readonly text: string,
    private readonly hasWindowsPaths: boolean,
    private depth: number,
  ) {}

  readCommands(closer?: RegExp): Command[] {
    if (++this.depth > DEEPEST) this.at = this.text.length;
    const commands: Command[] = [];
    let command: Command = { words: [], redirects: [] };
    const finish = (): void => {
      if (command.words.length + command.redirects.length === 0 && !command.group) return;
      commands.push(command);
      command = { words: [], redirects: [] };
    };
    while (this.at < this.text.length) {
      const isFirst = command.words.length === 0;
      if (this.take(BLANKS) ?? (isFirst && this.take(KEYWORD))) continue;
      const mayGroup = isFirst || /[()]/.test(this.text[this.at] ?? '');
      if (closer && mayGroup && this.take(closer) !== undefined) break;
      const operator = this.take(REDIRECT);
      const separator = operator ? undefined : this.take(SEPARATOR);
      const group =
        mayGroup && !operator && !separator && GROUPS.find(({ opener }) => this.take(opener));
      if (operator) command.redirects.push(this.readRedirect(operator));
      else if (separator) {
        command.isPiped = separator === '|' || separator === '|&';
        finish();
        if (separator === '&&' || separator === '||') command.needsSuccess = separator === '&&';
        if (separator === '\n') this.readBodies();
      } else if (group) {
        finish();
        command.needsSuccess ??= group.needsSuccess;
        command.group = { kind: group.kind, commands: this.readCommands(group.closer) };
      } else if (this.take(/\)/y)) finish();
      else command.words.push(this.readWord());
    }
    finish();
    this.depth--;
    return commands;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    if (found) this.at = ++this.tokens < MOST_TOKENS ? this.at + found.length : this.text.length;
    return found;
  }

  /** Takes the text up to a mark, and passes the mark. */
  private takeUntil(mark: string): string {
    const found = this.text.indexOf(mark, this.at);
    const text = this.text.slice(this.at, found < 0 ? undefined : found);
    this.at += text.length + mark.length;
    return text;
  }

  private readRedirect(operator: string): Redirect {
    this.take(/[ \t]+/y);
    const redirect = { operator, word: this.readWord() };
    if (/^\d?<<-?$/.test(operator)) this.awaited.push(redirect);
    return redirect;
  }

  private readBodies(): void {
    for (const redirect of this.awaited.splice(0)) {
      const end = redirect.word.map(({ text }) => text).join('');
      let body = '';
      while (this.at < this.text.length) {
        const whole = this.takeUntil('\n');
        const line = redirect.operator.endsWith('-') ? whole.replace(/^\t+/, '') : whole;
        if (line === end || line === `${end}\r`) break;
        body += `${line}\n`;
      }
      redirect.word = redirect.word.some(({ isQuoted }) => isQuoted)
        ? [{ text: body, isQuoted: true }]
        : new Parser(body, false, this.depth).readQuoted(false);
    }
  }

  private readWord(): Word {
    const parts: Word[] = [];
    for (;;) {
      const bare = this.take(BARE) ?? (this.hasWindowsPaths ? this.take(/\\/y) : undefined);
      if (bare) parts.push([{ text: bare }]);
      else if (this.take(/\\\r?\n/y)) continue;
      else if (this.take(/\\/y)) parts.push([{ text: this.take(/[^]/y) ?? '', isQuoted: true }]);
      else if (this.take(/'/y)) parts.push([{ text: this.takeUntil("'"), isQuoted: true }]);
      else if (this.take(/"/y)) parts.push(this.readQuoted(true));
      else if (this.take(/\$'/y)) parts.push([this.readEscaped()]);
      else if (this.take(/[<>]\(/y)) parts.push([{ commands: this.readCommands(/\)/y) }, {}]);
      else if (/[$`]/.test(this.text[this.at] ?? '')) parts.push([this.readExpansion()]);
      else return parts.flat();
    }
  }

  private readEscaped(): WordPart {
    let text = '';
    for (let piece; (piece = this.take(/[^'\\]+|\\[^]?/y));) text += piece;
    this.at++;
    return { text: unescape(text), isQuoted: true };
  }

  /** Reads what stands in double quotes, or else a here-document's body, in which a quote is a plain character. */
  private readQuoted(isInQuotes: boolean): Word {
    const parts: Word = [{ text: '', isQuoted: true }];
    const [plain, escape] = isInQuotes ? [/[^"$`\\]+/y, /\\["$`\\]/y] : [/[^$`\\]+/y, /\\[$`\\]/y];
    while (this.at < this.text.length && !(isInQuotes && this.take(/"/y))) {
      if (this.take(/\\\n/y)) continue;
      const text = this.take(plain) ?? this.take(escape)?.slice(1) ?? this.take(/\\/y);
      parts.push({ ...(text ? { text } : this.readExpansion()), isQuoted: true });
    }
    return parts;
  }

  private readExpansion(): WordPart {
    const variable = this.take(VARIABLE);
    if (variable) return { variable: variable.replace(/[${}]/g, '') };
    if (this.take(/\$\(\(/y)) this.takeUntil('))');
    else if (this.take(/\$\(/y)) return { commands: this.readCommands(/\)/y) };
    else if (this.take(/`/y))
      return { commands: new Parser(this.takeUntil('`'), false, this.depth).readCommands() };
    else if (this.take(/\$\{/y)) this.takeUntil('}');
    else if (!this.take(/\$[\d@*#?$!-]/y)) return { text: this.take(/\$/y) };
    return {};
  }
}
