import { execFile } from 'node:child_process';
import { findErrorCode } from '../../disk/errors';

export type ProgramResult =
  | { ended: 'well'; output: string }
  | { ended: 'badly'; complaint: string }
  | { ended: 'missing' | 'hung' };

/** Runs a program from PATH with no shell, and ends it if it outstays `timeoutMs` or the signal. */
export function runProgram(
  program: string,
  args: string[],
  timeoutMs: number,
  signal?: AbortSignal,
  env?: NodeJS.ProcessEnv,
): Promise<ProgramResult> {
  const options = {
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    maxBuffer: 256 << 20,
    windowsHide: true,
    signal,
    env,
  } as const;
  return new Promise((resolve) => {
    execFile(program, args, options, (error, output, errors) => {
      if (!error) resolve({ ended: 'well', output });
      else if (findErrorCode(error) === 'ENOENT') resolve({ ended: 'missing' });
      else if (error.killed || signal?.aborted) resolve({ ended: 'hung' });
      else {
        const ending = `it ended with ${error.code ?? error.signal ?? 'an error'}`;
        resolve({ ended: 'badly', complaint: errors.trim().split('\n')[0] || ending });
      }
    }).stdin?.end();
  });
}
