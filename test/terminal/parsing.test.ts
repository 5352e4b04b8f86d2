import { expect, test } from 'vitest';
import { AppCommand } from '../../src/terminal/answer';
import { DashedArgument, markDashedText } from '../../src/terminal/parsing';

function find(args) {
  const program = new AppCommand()
    .version('1')
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  const command = program
    .command('find')
    .addArgument(new DashedArgument('[query...]'))
    .option('--limit <n>')
    .action(() => {});
  program.parse(markDashedText(program, args), { from: 'user' });
  return [command.processedArgs[0], command.opts().limit];
}

test.each([
  [['find', '-is:today #tag'], ['-is:today #tag'], undefined],
  [['find', '-is:done', '--limit', '2', '-Vase'], ['-is:done', '-Vase'], '2'],
  [['--limit', '2', 'find', 'a', '-has:due'], ['a', '-has:due'], '2'],
])('a dashed argument is text in %j', (args, query, limit) => {
  expect(find(args)).toEqual([query, limit]);
});

test('a misspelt flag beside a dashed argument is still refused', () => {
  expect(() => find(['find', '-is:done', '--limt'])).toThrow('unknown option');
});
