// The claims of a runner that is killed or frozen lapse. Its commands would then work beside the next
// owner's, and work that had succeeded would be done again. The watchdog is a second process, which
// ends those commands and finishes those tasks first.
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import type { Connections } from '../app/connections';
import { ignoreFailure } from '../core/failures';
import type { CommandLine } from './program';
import type { Success } from './finishing';
import { endTree, GRACE_MS } from './process-tree';

const POLL_MS = 100;

/** The command `pid` is killed at `killAt`. Without that, it is ended only if the runner dies. */
interface Running {
  pid: number;
  killAt?: number | undefined;
}

/** The runner sends each message as a line of JSON. A null takes back what was sent about that owner's claim. */
interface Message {
  owner: string;
  running?: Running | null;
  success?: Success | null;
  connections?: Connections;
}

/** The runner starts its watchdog and writes to it through this class. */
export class Watchdog {
  private child: ChildProcessByStdio<Writable, null, null> | undefined;

  /** `launch` starts a process that calls `watchRunner`. */
  constructor(
    private readonly launch: CommandLine,
    private readonly warn: (message: string) => void,
  ) {}

  watch(owner: string, running: Running): void {
    this.send({ owner, running });
  }

  forgetCommand(owner: string): void {
    this.send({ owner, running: null });
  }

  /** The watchdog finishes this task if the runner dies before it calls `forgetSuccess`. */
  entrust(success: Success, connections: Connections): void {
    this.send({ owner: success.claim.owner, success, connections });
  }

  forgetSuccess(owner: string): void {
    if (this.child) this.send({ owner, success: null });
  }

  async close(): Promise<void> {
    const { child } = this;
    if (child?.removeAllListeners('exit').kill('SIGKILL'))
      await new Promise((resolve) => child.on('exit', resolve));
  }

  private send(message: Message): void {
    (this.child ??= this.start()).stdin.write(`${JSON.stringify(message)}\n`);
  }

  private start(): ChildProcessByStdio<Writable, null, null> {
    const [program, ...args] = this.launch;
    const child = spawn(program, args, {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
      windowsHide: true,
    });
    const warn = (): void =>
      this.warn('The watchdog has ended, so commands would outlive this runner if it were killed.');
    child.on('error', warn).on('exit', warn);
    child.stdin.on('error', () => undefined);
    return child;
  }
}

/** Runs in the watchdog's own process. Its input ends when the runner does, however that ends. */
export async function watchRunner(
  input: Readable,
  finish: (successes: Success[], connections: Connections) => Promise<void>,
): Promise<void> {
  const commands = new Map<string, Running>();
  const successes = new Map<string, Success>();
  let connections: Connections | undefined;
  const end = ([owner, { pid, killAt = Infinity }]: [string, Running]): Promise<void> => {
    commands.delete(owner);
    const latest = Math.min(killAt, Date.now() + GRACE_MS);
    return endTree(pid, () => Date.now() >= latest).catch(() => undefined);
  };
  const endOverdue = (): void => {
    for (const entry of commands) if (Date.now() >= (entry[1].killAt ?? Infinity)) void end(entry);
  };
  // A later time may be waiting in the pipe, which is read before an immediate runs.
  const timer = setInterval(() => setImmediate(endOverdue), POLL_MS);
  for await (const line of createInterface({ input })) {
    // A kill may cut the last line short.
    const message = ignoreFailure(() => JSON.parse(line) as Message);
    if (!message) continue;
    const { owner, running, success } = message;
    if (running === null) commands.delete(owner);
    if (success === null) successes.delete(owner);
    if (running && running.pid > 1) commands.set(owner, running);
    if (success) successes.set(owner, success);
    connections ??= message.connections;
  }
  clearInterval(timer);
  const ending = [...commands].map(end);
  if (connections && successes.size > 0) ending.push(finish([...successes.values()], connections));
  await Promise.allSettled(ending);
}
