// This file runs the user's command once. A task's text reaches it only on standard input.
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { setImmediate, setTimeout } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { describeCause } from '../disk/errors';
import type { Environment } from '../disk/state';
import { Output } from './output';
import type { OutputLog } from './output-log';
import { endTree, GRACE_MS, HAS_GROUPS } from './process-tree';
import { refuseProgram, type CommandLine } from './program';

/** A child of the command may hold the pipes open, so its output is awaited only this long after the exit. */
const LAST_OUTPUT_MS = 1000;
/** A chunk of this length has filled much of the pipe, so more is probably waiting. */
const LONG_CHUNK = 8192;

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export async function startCommand(
  [program, ...args]: CommandLine,
  input: string,
  env: Environment,
  log: OutputLog,
): Promise<Command> {
  try {
    // In a group of its own, the command can be ended whole, and Ctrl-C reaches only the runner.
    const child = spawn(program, args, { env, detached: HAS_GROUPS, windowsHide: true });
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
    return new Command(child.pid, child as ChildProcessWithoutNullStreams, input, log);
  } catch (error) {
    throw refuseProgram(program, describeCause(error));
  }
}

export class Command {
  readonly output = new Output();
  readonly exited: Promise<Exit>;
  hasExited = false;
  private readonly closed: Promise<unknown>;
  private killAt = Infinity;
  private ending: Promise<void> | undefined;

  constructor(
    readonly pid: number,
    private readonly child: ChildProcessWithoutNullStreams,
    input: string,
    private readonly log: OutputLog,
  ) {
    for (const name of ['stdout', 'stderr'] as const) {
      const stream = child[name].setEncoding('utf8');
      stream.on('data', (text: string) => {
        this.output.add(name, text);
        log.add(text);
        // One long chunk is read in each turn of the loop, so that endless output cannot delay a renewal.
        // A pause after a short one would let the other stream's later line overtake this one's next.
        if (!this.hasExited && text.length >= LONG_CHUNK)
          void setImmediate(stream.pause()).then(() => stream.resume());
      });
    }
    // A command need not read its input, so a broken pipe is no fault.
    child.stdin.on('error', () => undefined).end(input);
    this.closed = new Promise((resolve) => child.on('close', resolve));
    this.exited = new Promise<Exit>((resolve) => {
      child.on('exit', (code, signal) => resolve({ code, signal }));
      child.on('error', () => resolve({ code: 1, signal: null }));
    }).finally(() => (this.hasExited = true));
  }

  /** Asks the command and its children to end, and kills those that are left after `graceMs`. */
  stop(graceMs = GRACE_MS): void {
    this.killAt = Math.min(this.killAt, Date.now() + graceMs);
    // Windows finds a tree only from a live process, and soon gives a dead one's number to another.
    if (!HAS_GROUPS && this.hasExited) return;
    this.ending ??= endTree(this.pid, () => Date.now() >= this.killAt).catch(
      () => void this.child.kill('SIGKILL'),
    );
  }

  /** Reads the last output of a command that has exited, and stops what it has left running. */
  async cleanUp(): Promise<void> {
    const { child, closed } = this;
    // After the wait, one more turn of the loop reads what a busy machine has left in the pipes.
    const waited = setTimeout(LAST_OUTPUT_MS, 0, { ref: false }).then(() => setImmediate());
    await Promise.race([closed, waited]);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    this.log.close();
    this.stop();
    await this.ending;
  }
}
