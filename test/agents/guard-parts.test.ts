import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readScript } from '../../src/agents/guard/shell/script';
import { isKnown } from '../../src/agents/guard/steps/step';
import { NoteCopy } from '../../src/agents/memory/note-copy';
import { align } from '../../src/core/align';
import { Tally } from '../../src/core/tally';

const lines = fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f'), { maxLength: 10 });

test('aligned lines are equal and in order', () => {
  fc.assert(
    fc.property(lines, lines, (first, second) => {
      const pairs = [...align(first, second).entries()].filter(([, a]) => a >= 0);
      expect(pairs.filter(([b, a]) => first[a] !== second[b])).toEqual([]);
      expect(pairs.filter(([, a], index) => a <= (pairs[index - 1]?.[1] ?? -1))).toEqual([]);
      expect(align(first, first)).toEqual([...first.keys()]);
    }),
  );
});

test('the copy that was read passes only while the note has the same lines, and a new read always does', () => {
  fc.assert(
    fc.property(lines, fc.array(lines, { minLength: 1, maxLength: 4 }), (read, saves) => {
      let copy = new NoteCopy(undefined, read.join('\n'));
      copy.markShown(read.join('\n'));
      for (const saved of saves) copy = new NoteCopy(copy.toJSON(), saved.join('\n'));
      const now = saves.at(-1);
      const { dropped, revived } = copy.findLosses(read.join('\n'));
      const tally = new Tally(read);
      const isSame = now.length === read.length && now.every((line) => tally.take(line));
      if (!isSame) expect([...dropped, ...revived]).not.toEqual([]);
      copy.markShown(now.join('\n'));
      expect(copy.hasChanged).toBe(false);
      expect(copy.findLosses(undefined)).toEqual({ dropped: [], revived: [], deletedCount: 0 });
    }),
  );
});

test.each([
  [String.raw`echo 'a  b' "c\"" d\ e`, 'a  b c" d e\n'],
  [String.raw`printf '%s\n' a b`, 'a\nb\n'],
  [String.raw`echo -ne 'a\tb'`, 'a\tb'],
  [String.raw`printf %s $'it\'s\n'`, "it's\n"],
  ['x=1; cat <<< "$x$"', '1$\n'],
  ['echo "at $(date)"', 'at \0\n'],
  ['echo $OTHER', '\0\n'],
  ['printf %5s a', '\0s'],
])('%s prints %j', (command, text) => {
  const [{ file, content }] = readScript(`${command} > ~/A.md`, homedir(), false).slice(-1);
  expect([file, content.join('')]).toEqual([join(homedir(), 'A.md'), text]);
});

test('any text is a script, and each file in its steps is absolute or unknown', () => {
  const marks = [...'(){}<>|&;\'"`$\\#\n *=', '$(', '<<', 'cat ', 'a.md', 'bash -c ', 'EOF', '\0'];
  marks.push('for a in b c; do ', 'if ', 'then ', 'else ', 'xargs ', '{a,b}', '[a-', ']', 'eval ');
  const scripts = fc.array(fc.constantFrom(...marks), { maxLength: 30 });
  const listRelative = (script) =>
    readScript(script, '/nowhere', false).filter(({ file }) => isKnown(file) && !isAbsolute(file));
  fc.assert(
    fc.property(scripts, (parts) => {
      expect(listRelative(parts.join(''))).toEqual([]);
    }),
    { numRuns: 3000 },
  );
  for (const mark of [...marks, 'test -f a || echo > b;', 'cd a; git stash;'])
    expect(listRelative(mark.repeat(100_000 / mark.length))).toEqual([]);
});

test('a script is followed up to a number of words, however long its here-documents are', () => {
  const listRemoved = (script: string) =>
    readScript(`rm A.md; ${script}\nrm B.md`, '/', false).map(({ file }) => file);
  const words = 'true;'.repeat(40_000);
  expect(listRemoved(words)).toEqual(['/A.md', '/B.md']);
  expect(listRemoved(words.repeat(2))).toEqual(['/A.md']);
  expect(listRemoved(`for i in 1 2 3; do ${words} done`)).toEqual(['/A.md']);
  expect(listRemoved(`true <<'END'\n${`${words}\n`.repeat(9)}END`)).toEqual(['/A.md', '/B.md']);
});
