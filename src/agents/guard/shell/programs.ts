// This file says what each well-known program does to the files that it is given, and what it prints.
import { homedir, tmpdir } from 'node:os';
import { join, win32 } from 'node:path';
import { readPatch } from '../steps/patch';
import { EVERY_FOLDER, joinContents, toPlainText, type Content } from '../steps/step';
import { runGit } from './git';
import { echo, printf } from './printing';
import { addSteps, hasFlag, isFolder, listOperands, transfer } from './shell';
import type { Argument, Shell } from './shell';

const oneOf = (names: string): RegExp => new RegExp(`^(?:${names.replaceAll(' ', '|')})$`);

/** These run the program that follows them. */
const WRAPPERS = oneOf('sudo env command builtin exec time nohup nice timeout npx bunx uvx');
const SHELLS = oneOf('sh bash zsh dash');
const READERS = oneOf(
  'head tail sed awk gawk grep egrep fgrep rg nl tac less more bat cut sort uniq type get-content gc',
);
/** These change no file that they name, so a change while they run is somebody else's. */
const ONLOOKERS = oneOf(
  'ls wc stat file test \\[ \\[\\[ diff cmp du md5sum sha\\d*sum shasum realpath readlink basename dirname ' +
    'touch chmod mkdir open xdg-open code tr xxd od hexdump',
);
const FORMATTERS = oneOf(
  'prettier dprint mdformat markdownlint(?:-cli2?)? rumdl remark biome oxfmt',
);
const REPLACERS = oneOf('sponge truncate set-content out-file');
const REMOVERS = oneOf('rm unlink trash shred del remove-item');

/** Adds the program's steps to the shell's, and returns what it prints. */
export function runProgram(shell: Shell, words: Argument[], input: Content): Content {
  const isLeading = (word = ''): boolean => WRAPPERS.test(word) || /^(?:-|\d|\w+=)/.test(word);
  const [program = '', ...args] = words.slice(
    Math.max(
      0,
      words.findIndex((w) => !isLeading(w)),
    ),
  );
  const name = win32.basename(program, '.exe').toLowerCase();
  const operands = listOperands(args);
  const known = args.every((arg) => arg !== undefined) ? args : undefined;

  if (name === 'echo') return known && echo(known);
  if (name === 'printf') return known && printf(known);
  if (name === ':' || name === 'true') return [];
  // The name is made up, so that what is written to the file can be followed.
  if (name === 'mktemp') return [join(tmpdir(), `freshlist-unmade-${shell.steps.length}`)];
  if (name === 'cd' || name === 'pushd') {
    const [folder] = operands.length > 0 ? operands : [homedir()];
    shell.cwd = folder === '-' ? undefined : shell.locate(folder);
    return [];
  }
  if (name === 'cat') {
    addSteps(shell, operands, { kind: 'read' });
    if (operands.length < args.filter((arg) => arg !== '--').length) return undefined;
    const toContent = (path: Argument, file = shell.locate(path)): Content =>
      path === '-' ? input : path === '/dev/null' ? [] : file ? [{ file }] : undefined;
    return operands.length > 0 ? joinContents(operands.map((path) => toContent(path))) : input;
  }
  if (name === 'tee') {
    const kind = hasFlag(args, 'a', '--append') ? 'append' : 'write';
    addSteps(shell, operands, { kind, content: input });
    return input;
  }
  if (SHELLS.test(name) || name === 'eval') {
    const isGiven = name === 'eval' || hasFlag(args, 'c', '--command');
    const script = isGiven ? operands[0] : operands.length === 0 && toPlainText(input);
    if (script) return shell.runScript(script);
  }

  if (name === 'popd') shell.cwd = undefined;
  else if (name === 'git') runGit(shell, args);
  else if (/^(?:cp|install|rsync|copy-item)$/.test(name)) transfer(shell, args, false);
  else if (/^(?:mv|move-item)$/.test(name)) transfer(shell, args, true);
  else if (name === 'apply_patch')
    for (const step of readPatch(args[0] ?? toPlainText(input) ?? '', shell.cwd ?? ''))
      shell.steps.push(step);
  else if (name === 'dd') {
    const target = args.find((arg) => arg?.startsWith('of='))?.slice('of='.length);
    addSteps(shell, [target], { kind: 'write', content: undefined });
  } else if (REPLACERS.test(name)) addSteps(shell, operands, { kind: 'write', content: undefined });
  else if (REMOVERS.test(name)) addSteps(shell, operands, { kind: 'remove' });
  else if (editsInPlace(name, args)) addSteps(shell, operands, { kind: 'run', maker: 'editor' });
  else if (READERS.test(name)) addSteps(shell, operands, { kind: 'read' });
  else if (ONLOOKERS.test(name)) addSteps(shell, operands, { kind: 'name' });
  else runOther(shell, [name, ...args], toPlainText(input));
  return undefined;
}

const editsInPlace = (name: string, args: Argument[]): boolean =>
  /^(?:g?sed|perl|g?awk)$/.test(name)
    ? hasFlag(args, 'i', '--in-place')
    : args[0] === '-o' && name === 'sort';

function runOther(shell: Shell, words: Argument[], input = ''): void {
  const [first, second] = words;
  const isFreshlist = (word = ''): boolean =>
    /(?:^|[/\\])(?:freshlist(?:\.cjs)?|cli\.js)$/.test(word);
  if (isFreshlist(first) || isFreshlist(second))
    return void shell.steps.push({ kind: 'run', maker: 'freshlist', file: EVERY_FOLDER });

  const leading = listOperands(words).slice(0, 3);
  const isFormatter = leading.some((word = '') => FORMATTERS.test(word));
  // A script that is given inline names its files in quotes.
  const quoted = [...words, input].flatMap((text = '') =>
    text.split(/['"]/).filter((piece, index) => index > 0 && /\.(?:md|markdown)$/i.test(piece)),
  );
  const named = words.slice(1).map((word) => word?.replace(/^--[\w-]+=/, ''));
  // A program that is given a folder is not thereby the author of each change in it.
  const files = listOperands([...named, ...quoted]).filter(
    (path) => !isFolder(shell.locate(path) ?? ''),
  );
  addSteps(shell, files, { kind: 'run', maker: isFormatter ? 'editor' : 'program' });
  if (isFormatter || leading.some((word = '') => /format|fmt|lint|fix|pre-commit/.test(word)))
    addSteps(shell, ['.'], { kind: 'run', maker: 'formatter' });
}
