// This file follows the programs that copy, move, remove, find and test for files.
import { basename, join } from 'node:path';
import { isKnown, listFiles, mayWrite, toPlainText, UNKNOWN, type Content } from '../steps/step';
import { findStats, isFolder, listNotesBeneath, makeNameTest, mayMatchNotes } from './files';
import { addSteps, hasFlag, listOperands, type Shell } from './shell';

/** Each test for a file searches the earlier steps, so a longer script would take quadratic time. */
const MOST_STEPS_SEARCHED = 500;

/** Lists the notes beneath a folder, relative to it. A file gives one empty path, so that joining it gives the file. */
const listInside = (path: string): string[] => (isFolder(path) ? listNotesBeneath(path) : ['']);

export function remove(shell: Shell, args: string[]): void {
  const isRecursive = hasFlag(args, 'r', '--recursive') || hasFlag(args, 'R', '--recursive');
  const files = listOperands(args).flatMap((path) =>
    isRecursive && path ? listInside(shell.locate(path)).map((inner) => join(path, inner)) : path,
  );
  addSteps(shell, files, { kind: 'remove' });
}

/** Follows `cp`, `mv` and their like. A folder is copied or moved note by note. */
export function transfer(shell: Shell, args: string[], program: string): void {
  const isMove = /^(?:mv|move-item)$/.test(program);
  const flagAt = args.findIndex((arg) => arg === '-t' || arg === '--target-directory');
  const sources = listOperands(flagAt < 0 ? args : args.toSpliced(flagAt, 2)).filter(Boolean);
  const given = (flagAt < 0 ? sources.pop() : args[flagAt + 1]) ?? UNKNOWN;
  const target = shell.locate(given);
  const isTargetFolder = shell.madeFolders.has(target) || isFolder(target);
  const keepsTarget = hasFlag(args, 'n', '--no-clobber');
  for (const source of sources) {
    const top = shell.locate(source);
    // `cp -r a/. b` and `rsync a/ b` copy what is in the folder, and not the folder itself.
    const meansContents = (program === 'rsync' ? /\/\.?$/ : /(?:^|\/)\.$/).test(source);
    const goesInside =
      !meansContents && (isTargetFolder || (given.endsWith('/') && !isFolder(top)));
    for (const inner of listInside(top)) {
      const from = join(top, inner);
      const file = join(target, goesInside ? basename(top) : '', inner);
      if (keepsTarget && findStats(file)) continue;
      if (isMove && isKnown(from + file)) shell.steps.push({ kind: 'move', file, from });
      else {
        shell.steps.push({ kind: 'write', file, content: [{ file: from }] });
        if (isMove || !inner) shell.steps.push({ kind: isMove ? 'remove' : 'name', file: from });
      }
    }
  }
}

/** Of the tests that `find` takes, only `-name` and `-iname` are followed, so this may list more notes than `find` will. */
export function find(shell: Shell, args: string[]): Content {
  const end = args.findIndex((arg) => /^(?:-[a-z]|[(!])/.test(arg));
  const tops = listOperands(end < 0 ? args : args.slice(0, end));
  const nameAt = args.findIndex(
    (arg, index) => /^-i?name$/.test(arg) && !/^(?:!|-not)$/.test(args[index - 1] ?? ''),
  );
  const pattern = nameAt < 0 ? '' : (args[nameAt + 1] ?? '');
  const matches = makeNameTest(pattern, args[nameAt] === '-iname' ? 'i' : '');
  const listMatches = (top: string): string[] =>
    listNotesBeneath(shell.locate(top))
      .filter((path) => matches(basename(path)))
      .map((path) => join(top, path));
  const files = mayMatchNotes(pattern)
    ? (tops.length > 0 ? tops : ['.']).flatMap(listMatches)
    : [pattern ? UNKNOWN + pattern : UNKNOWN];
  if (args.includes('-delete')) addSteps(shell, files, { kind: 'remove' });
  if (args.includes('-exec')) {
    const rest = args.slice(args.indexOf('-exec') + 1);
    const stop = rest.findIndex((arg) => arg === ';' || arg === '+');
    runOnEach(shell, rest.slice(0, Math.max(0, stop)), files);
  }
  // The real output may differ, so an unknown line ends this one. Its final dot keeps `xargs` from taking it for a note.
  return [[...files, `${UNKNOWN}.`].join('\n')];
}

export function xargs(shell: Shell, args: string[], input: Content): void {
  const start = args.findIndex((arg) => !/^(?:-|\d|\{\}$)/.test(arg));
  if (start >= 0) runOnEach(shell, args.slice(start), toPlainText(input).trim().split('\n'));
}

function runOnEach(shell: Shell, words: string[], files: string[]): void {
  if (!words.some((word) => word.includes('{}'))) shell.runProgram([...words, ...files], []);
  else
    for (const file of files) {
      const filled = words.map((word) => word.replaceAll('{}', () => file));
      shell.runProgram(filled, []);
    }
}

/** Returns the outcome of `test -f FILE` and the like, unless the script may have changed that file by now. */
export function testForFile(shell: Shell, args: string[]): boolean | undefined {
  const isNegated = args[0] === '!';
  const [flag = '', path = '', ...rest] = args.slice(isNegated ? 1 : 0);
  const file = shell.locate(path);
  const isPlain = /^-[efs]$/.test(flag) && rest.every((arg) => /^\]+$/.test(arg)) && isKnown(file);
  if (!isPlain || shell.steps.length > MOST_STEPS_SEARCHED) return undefined;
  if (shell.steps.some((step) => mayWrite(step) && listFiles(step).includes(file)))
    return undefined;
  const stats = findStats(file);
  const holds = flag === '-s' ? stats?.size : flag === '-f' ? stats?.isFile() : stats;
  return Boolean(holds) !== isNegated;
}
