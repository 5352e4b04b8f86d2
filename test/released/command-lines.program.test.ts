// Each row is a command line, with the exit code and part of the output that release 0.1 gave.
// An underscore stands for a space inside an argument.
import { execFile } from 'node:child_process';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import lines from './command-lines.json';
import { NOW, TODAY, makeHome } from './product';

test.each(lines)('freshlist %s exits with %d', async (line: string, code, output) => {
  const { vault, env, folder } = makeHome({ [TODAY]: '- [ ] Sweep\n' });
  const words = (line.match(/\S+/g) ?? []).map((word) => word.replaceAll('_', ' '));
  const args = [cli, '--vault', vault, '--now', NOW, ...words];
  const outcome = await new Promise((resolve) => {
    execFile(process.execPath, args, { env, cwd: folder }, (error, stdout, stderr) =>
      resolve([error?.code ?? 0, stdout + stderr]),
    ).stdin.end();
  });
  expect(outcome).toEqual([code, expect.stringContaining(String(output))]);
});
