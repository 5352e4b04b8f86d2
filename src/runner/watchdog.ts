// The claims of a runner that is killed or frozen lapse, and its commands would work beside the next
// owner's. The watchdog is a second process, which ends them first.
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import type { CommandLine } from './command';
import { endTree, GRACE_MS } from './process-tree';

const POLL_MS = 100;

/** This is the runner's side. Each line that it sends has a command's pid, and then its deadline unless it has ended. */
export class Watchdog {
  private child: ChildProcessByStdio<Writable, null, null> | undefined;

  /** `launch` starts a process that calls `watchCommands`. */
  constructor(
    private readonly launch: CommandLine,
    private readonly warn: (message: string) => void,
  ) {}

  /** Has the command killed at `deadline`, unless a later call moves that. */
  watch(pid: number, deadline: number): void {
    (this.child ??= this.start()).stdin.write(`${pid} ${deadline}\n`);
  }

  forget(pid: number): void {
    this.child?.stdin.write(`${pid}\n`);
  }

  async close(): Promise<void> {
    const { child } = this;
    if (child?.removeAllListeners('exit').kill('SIGKILL'))
      await new Promise((resolve) => child.on('exit', resolve));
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

/** This is the watchdog's side. Its input ends when the runner does, however that ends. */
export async function watchCommands(input: Readable): Promise<void> {
  const deadlines = new Map<number, number>();
  const end = (pid: number, killAt: number): Promise<void> => {
    deadlines.delete(pid);
    return endTree(pid, () => Date.now() >= killAt).catch(() => undefined);
  };
  const endOverdue = (): void => {
    for (const [pid, deadline] of deadlines) if (Date.now() >= deadline) void end(pid, deadline);
  };
  // A later deadline may be waiting in the pipe, which is read before an immediate runs.
  const timer = setInterval(() => setImmediate(endOverdue), POLL_MS);
  for await (const line of createInterface({ input })) {
    const [pid = 0, deadline] = line.split(' ').map(Number);
    if (deadline === undefined) deadlines.delete(pid);
    else if (pid > 1) deadlines.set(pid, deadline);
  }
  clearInterval(timer);
  const graceEnd = Date.now() + GRACE_MS;
  await Promise.all([...deadlines].map(([pid, at]) => end(pid, Math.min(at, graceEnd))));
}
