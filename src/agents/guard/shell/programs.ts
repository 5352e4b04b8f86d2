// This file says what each well-known program does to the files that it is given, and what it prints.
import { homedir, tmpdir } from 'node:os';
import { join, win32 } from 'node:path';
import { isNote } from '../../../disk/paths';
import { readPatch } from '../steps/patch';
import { ANY_NOTE, anyNoteIn, toPlainText, UNKNOWN, type Content } from '../steps/step';
import { find, remove, testForFile, transfer, xargs } from './file-programs';
import { findStats, isFolder } from './files';
import { runGit } from './git';
import { date, echo, printf } from './printing';
import { addSteps, hasFlag, listOperands, type Shell } from './shell';

const oneOf = (names: string): ReadonlySet<string> => new Set(names.split(' '));

/** These programs run the one that follows them. */
const WRAPPERS = oneOf('sudo env command builtin exec time nohup nice timeout npx bunx uvx');
const SHELLS = oneOf('sh bash zsh dash');
const READERS = oneOf(
  'head tail sed gsed awk gawk grep egrep fgrep rg nl tac less more bat cut sort uniq type get-content gc',
);
/** These programs change no file that they name, so a change while they run is somebody else's. */
const ONLOOKERS = oneOf(
  'wc stat file diff cmp du md5sum sha1sum sha256sum shasum realpath readlink basename dirname ' +
    'test [ [[ touch chmod mkdir open xdg-open code tr xxd od hexdump',
);
const FORMATTERS = oneOf(
  'prettier dprint mdformat markdownlint markdownlint-cli markdownlint-cli2 rumdl remark biome oxfmt',
);
const REPLACERS = oneOf('sponge truncate set-content out-file');
const REMOVERS = oneOf('rm unlink trash shred del remove-item');
const TRANSFERS = oneOf('cp install rsync copy-item mv move-item');
const FRESHLIST = /(?:^|[/\\])(?:freshlist(?:\.cjs)?|cli\.js)$/;
const PROGRAM = { kind: 'run', maker: 'program' } as const;

/** Adds the program's steps to the shell's, and returns what it prints. */
export function runProgram(shell: Shell, words: string[], input: Content): Content {
  const start = words.findIndex((word) => !WRAPPERS.has(word) && !/^(?:-|\d|\w+=)/.test(word));
  const [program = '', ...args] = words.slice(Math.max(0, start));
  const name = win32.basename(program, '.exe').toLowerCase();
  if (followBuiltin(shell, name, args)) return [];
  const output = followPrinter(shell, name, args, input);
  if (!output) followOther(shell, name, args, input);
  return output ?? [UNKNOWN];
}

/** Follows a command that changes only the shell itself. Returns false for any other. */
function followBuiltin(shell: Shell, name: string, args: string[]): boolean {
  const operands = listOperands(args);
  if (name === 'cd' || name === 'pushd')
    shell.cwd = operands[0] === '-' ? UNKNOWN : shell.locate(operands[0] ?? homedir());
  else if (name === 'popd') shell.cwd = UNKNOWN;
  else if (name === 'read') for (const each of operands) shell.variables.set(each, UNKNOWN);
  else return name === ':' || name === 'true';
  return true;
}

/** Follows a program whose output can be foreseen. Returns undefined for any other. */
function followPrinter(
  shell: Shell,
  name: string,
  args: string[],
  input: Content,
): Content | undefined {
  const operands = listOperands(args);
  if (name === 'echo') {
    shell.hasSucceeded = true;
    return [echo(args)];
  }
  if (name === 'printf') return [printf(args)];
  if (name === 'date') return [date(args)];
  if (name === 'pwd') return [`${shell.cwd}\n`];
  // The real name of a temporary file is unknown. One is made up, so that what is written to the file can be followed.
  if (name === 'mktemp') return [join(tmpdir(), `freshlist-unmade-${shell.steps.length}`)];
  if (name === 'find') return find(shell, args);
  if (name === 'ls') {
    addSteps(shell, operands, { kind: 'name' });
    return [`${operands.filter(isNote).join('\n')}\n${UNKNOWN}`];
  }
  if (name === 'cat') {
    addSteps(shell, operands, { kind: 'read' });
    // A flag, such as `-n`, changes what `cat` prints.
    const hasFlags = operands.length < args.filter((arg) => arg !== '--').length;
    if (hasFlags) return [UNKNOWN];
    return (operands.length > 0 ? operands : ['-']).flatMap((path) =>
      path === '-' ? input : path === '/dev/null' ? [] : { file: shell.locate(path) },
    );
  }
  if (name === 'tee') {
    const kind = hasFlag(args, 'a', '--append') ? 'append' : 'write';
    addSteps(shell, operands, { kind, content: input });
    return input;
  }
  if (name === 'eval') return shell.runScript(args.join(' '));
  return SHELLS.has(name) ? followShell(shell, args, input) : undefined;
}

/** Follows a script that a shell is given with `-c` or as its input. A script in a file is not read. */
function followShell(shell: Shell, args: string[], input: Content): Content | undefined {
  const flagAt = args.findIndex((arg) => hasFlag([arg], 'c', '--command'));
  if (flagAt >= 0) return shell.runScript(listOperands(args.slice(flagAt))[0] ?? '');
  return listOperands(args).length > 0 ? undefined : shell.runScript(toPlainText(input));
}

/** Follows a program whose output cannot be foreseen. */
function followOther(shell: Shell, name: string, args: string[], input: Content): void {
  const operands = listOperands(args);
  const replace = (paths: string[]): void =>
    addSteps(shell, paths, { kind: 'write', content: [UNKNOWN] });
  if (name === 'mkdir') for (const path of operands) shell.madeFolders.add(shell.locate(path));
  if (name === 'test' || name.startsWith('[')) shell.hasSucceeded = testForFile(shell, args);

  if (name === 'git') runGit(shell, args);
  else if (name === 'xargs') xargs(shell, args, input);
  else if (name === 'patch') addSteps(shell, [anyNoteIn(shell.cwd), ...operands], PROGRAM);
  else if (name === 'ln' && hasFlag(args, 'f', '--force')) replace(operands.slice(-1));
  else if (name === 'dd') replace(args.flatMap((arg) => /^of=(.*)/.exec(arg)?.[1] ?? []));
  else if (name === 'apply_patch' || name === 'applypatch')
    for (const step of readPatch(args[0] ?? toPlainText(input), (path) => shell.locate(path)))
      shell.steps.push(step);
  else if (TRANSFERS.has(name)) transfer(shell, args, name);
  else if (REPLACERS.has(name)) replace(operands);
  else if (REMOVERS.has(name)) remove(shell, args);
  else if (editsInPlace(name, args)) {
    const files = operands.map((path) => (path === UNKNOWN ? anyNoteIn(shell.cwd) : path));
    addSteps(shell, files, { kind: 'run', maker: 'editor' });
  } else if (READERS.has(name)) addSteps(shell, operands, { kind: 'read' });
  else if (ONLOOKERS.has(name)) addSteps(shell, operands, { kind: 'name' });
  else if ([name, args[0] ?? ''].some((word) => FRESHLIST.test(word)))
    addSteps(shell, [ANY_NOTE], { kind: 'run', maker: 'freshlist' });
  else followUnfamiliar(shell, [name, ...args], toPlainText(input));
}

const editsInPlace = (name: string, args: string[]): boolean =>
  /^(?:g?sed|perl|g?awk)$/.test(name)
    ? hasFlag(args, 'i', '--in-place')
    : name === 'sort' && args.includes('-o');

/** A program that is not known here may print or change any file that it names. */
function followUnfamiliar(shell: Shell, words: string[], input: string): void {
  const operands = listOperands(words.map((word) => word.replace(/^--[\w-]+=/, '')));
  // A formatter's name may follow that of a runner, as in `pnpm exec prettier`.
  const leading = operands.slice(0, 3);
  const isFormatter = leading.some((word) => FORMATTERS.has(word));
  // A program that is given a folder is not thereby the author of each change in it.
  const files = [...operands.slice(1), ...listQuotedNotes(shell, [...words, input])].filter(
    (path) => !isFolder(shell.locate(path)),
  );
  addSteps(shell, files, { kind: 'read' });
  addSteps(shell, files, isFormatter ? { kind: 'run', maker: 'editor' } : PROGRAM);

  // A command such as `npm run format` names no file, and may format any note in the folder.
  const formatterAt = leading.findIndex(
    (word) => FORMATTERS.has(word) || /format|fmt|lint|fix|pre-commit/.test(word),
  );
  const targets = operands.slice(formatterAt + 1);
  const isGivenFiles = findStats(shell.locate(targets.at(-1) ?? '.'))?.isFile();
  if (formatterAt >= 0 && !isGivenFiles)
    addSteps(shell, [anyNoteIn(shell.cwd)], { kind: 'run', maker: 'formatter' });
}

/** A script that is given inline names its files in quotes. Where it builds a path, only the end of that is known. */
const listQuotedNotes = (shell: Shell, texts: string[]): string[] =>
  texts
    .flatMap((text) => text.split(/['"`]/).slice(1).filter(isNote))
    .flatMap((path) =>
      findStats(shell.locate(path)) ? path : [path, UNKNOWN + (path.split(/[*}/]/).pop() ?? '')],
    );
