import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeSweeper } from '../../src/disk/expiry';
import { Output } from '../../src/runner/output';
import { KEPT_CHARACTERS, OutputLog } from '../../src/runner/output-log';
import { makeVault } from '../support/vault';

function print(...chunks) {
  const output = new Output();
  for (const chunk of chunks) output.add(...(Array.isArray(chunk) ? chunk : ['stdout', chunk]));
  return output;
}

test.each([
  ['blank lines at the end', ['one\ntwo\n\n  \n'], 'two'],
  ['no final newline', ['one\ntwo'], 'two'],
  ['a line in pieces', ['one\nt', 'w', 'o\r', '\n'], 'two'],
  ['a progress bar', ['10%\r50%\r100%\r'], '100%'],
  ['colours, split between chunks', ['\x1b[3', '2mgreen\x1b[0m\n\x1b[0m\n'], 'green'],
  ['a title for the window', ['\x1b]0;title\x07safe\tnow\n'], 'safe now'],
  ['bytes that are not text', ['real\n\0\ufffd\x01\ufffd\n'], 'real'],
  ['nothing', [], undefined],
])('the result survives %s', (_, chunks, result) => {
  expect(print(...chunks).findResult()).toBe(result);
});

test('a result is from standard output, and a failure from the stream that spoke last', () => {
  const output = print('Made it\n', ['stderr', 'warning\n'], '\n');
  expect(output.findResult()).toBe('Made it');
  expect(output.listLastLines()).toEqual(['warning']);
  expect(print(['stderr', 'warning\n'], 'No luck\n').listLastLines()).toEqual(['No luck']);
  expect(print(['stderr', 'Only this\n']).findResult()).toBe('Only this');
});

test('what is kept does not grow with the output', () => {
  const output = new Output();
  for (let round = 0; round < 50; round++) {
    output.add('stdout', 'x'.repeat(65_536));
    output.add('stderr', 'line\n'.repeat(10_000));
  }
  expect(JSON.stringify(output).length).toBeLessThan(10_000);
  expect(output.findResult()).toBe(`${'x'.repeat(999)}…`);
  expect(output.listLastLines()).toHaveLength(10);
});

test('a log keeps the start and the end of a long output, and says what it left out', () => {
  const log = new OutputLog(makeVault({}).home, 'owner', () => undefined);
  for (const letter of 'abcde') log.add(letter.repeat(KEPT_CHARACTERS));
  log.close();
  expect(fs.readFileSync(log.path, 'utf8').replace(/(.)\1{999,}/g, '$1')).toBe(
    `a\n[Freshlist left out ${3 * KEPT_CHARACTERS} characters here.]\ne`,
  );
});

test('a log that cannot be written is one warning', () => {
  const file = join(makeVault({}).home, 'file');
  fs.writeFileSync(file, '');
  const warnings = [];
  new OutputLog(file, 'owner', (message) => warnings.push(message)).add('Made it');
  expect(warnings).toEqual([expect.stringContaining('Output cannot be kept')]);
});

test('logs are deleted after a week', () => {
  const { home } = makeVault({});
  const { path } = new OutputLog(home, 'owner', () => undefined);
  const old = join(home, 'logs', new Date(Date.now() - 9 * 86_400_000).toISOString().slice(0, 10));
  fs.cpSync(path, join(old, 'owner.log'));
  makeSweeper(home)();
  expect([fs.existsSync(path), fs.existsSync(old)]).toEqual([true, false]);
});
