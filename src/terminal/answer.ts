import type { Command } from 'commander';
import { openCheckedApp, type App, type Host } from '../app/app';
import { problemsInWords, type SourceStatus } from '../core/answers';
import type { Clock } from '../core/clock';
import { connectionsFor, findActor, type Flags } from './options';
import { sanitize } from './style';

/** Runs a job with the app that the flags describe, and closes it afterwards. */
export async function withApp<T>(
  program: Command,
  job: (app: App) => Promise<T>,
  host?: Host,
): Promise<T> {
  const flags = program.opts<Flags>();
  const app = await openCheckedApp(connectionsFor(flags), {
    ...host,
    actor: findActor(process.env),
    now: flags.now,
  });
  try {
    return await job(app);
  } finally {
    app.close();
  }
}

/** Prints a use case's result, as JSON or for people, with its problems on standard error. */
export function answer<T extends object>(
  program: Command,
  ask: (app: App) => T | Promise<T>,
  print: (result: T, clock: Clock) => string[],
): Promise<void> {
  return withApp(program, async (app) => {
    const result = await ask(app);
    const lines = program.opts<Flags>().json
      ? [JSON.stringify(result, null, 2)]
      : print(result, app.clock());
    process.stdout.write(`${lines.join('\n')}\n`);
    const { sources = [] } = result as { sources?: SourceStatus[] };
    for (const problem of problemsInWords(sources)) complain(problem);
  });
}

export function complain(message: string): void {
  process.stderr.write(`freshlist: ${sanitize(message)}\n`);
}
