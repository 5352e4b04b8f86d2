import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { root } from '../../../scripts/lib/project.mjs';

export const STYLES = [
  'by readFile and writeFile',
  'in place',
  'slowly',
  'by renaming',
  'by deleting',
  'with sed -i',
  'by appending',
  'holding the file open',
];

/** Starts a process that saves the file again and again, and waits for its first save. */
export async function startSaver(file, style, pauseMs = 100) {
  const child = fork(
    join(root, 'test/support/saver/process.mjs'),
    [JSON.stringify({ file, style, pauseMs })],
    { execArgv: [] },
  );
  let tally;
  const saver = {
    saves: 0,
    /** Resolves to the numbers of saves, of lost saves, and of times the note was wiped or torn. */
    async stop() {
      if (child.connected) child.send('stop');
      const [code] = await closed;
      if (code !== 0) throw new Error(`The saver that saves ${style} failed.`);
      return tally;
    },
    get isRunning() {
      return child.connected;
    },
  };
  child.on('message', (message) => {
    if (typeof message === 'number') saver.saves = message;
    else tally = message;
  });
  const closed = once(child, 'close');
  await Promise.race([once(child, 'message'), closed]);
  return saver;
}
