import { Command, type ParseOptionsResult } from 'commander';
import { openCheckedApp, type App, type Host } from '../app/app';
import type { Connections } from '../app/connections';
import { problemsInWords, type SourceStatus } from '../core/answers';
import type { Clock } from '../core/clock';
import { chooseConnections, findActor, type Flags } from './options';
import { findSubcommand } from './parsing';
import { sanitize } from './style';

type Print<T> = (result: T, clock: Clock) => string[];

/** An app command works with the app that the program's flags describe. */
export class AppCommand extends Command {
  override createCommand(name?: string): AppCommand {
    return new AppCommand(name);
  }

  /** Flags may come first, as in `--limit 2 next`, where Commander would count even `next` as unknown. */
  override parseOptions(args: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(args);
    const { command, index } = findSubcommand(this, unknown);
    return command && operands.length === 0
      ? { operands: [command.name()], unknown: unknown.toSpliced(index, 1) }
      : { operands, unknown };
  }

  /** Makes `ask` this command's action. After the app, `ask` is given the command's arguments and its flags. */
  answers<T extends object>(
    ask: (app: App, ...args: never[]) => T | Promise<T>,
    print: Print<T>,
  ): this {
    return this.action((...args) => this.answer((app) => ask(app, ...(args as never[])), print));
  }

  /** Prints a use case's result, as JSON or for people, with its problems on standard error. */
  answer<T extends object>(ask: (app: App) => T | Promise<T>, print: Print<T>): Promise<void> {
    const job = async (app: App): Promise<void> => {
      const result = await ask(app);
      const { json } = this.optsWithGlobals<Flags>();
      const lines = json ? [JSON.stringify(result, null, 2)] : print(result, app.clock());
      process.stdout.write(`${lines.join('\n')}\n`);
      const { sources = [] } = result as { sources?: SourceStatus[] };
      for (const problem of problemsInWords(sources)) complain(problem);
    };
    return this.withApp(job, { askedAt: performance.timeOrigin });
  }

  async withApp(
    job: (app: App) => Promise<void>,
    more: Pick<Host, 'isReadOnly' | 'askedAt'> = {},
    connections?: Connections,
  ): Promise<void> {
    const flags = this.optsWithGlobals<Flags>();
    const host = { ...more, actor: findActor(process.env), now: flags.now };
    const app = await openCheckedApp(connections ?? chooseConnections(flags), host);
    await job(app).finally(() => app.close());
  }
}

export function complain(message: string): void {
  process.stderr.write(`freshlist: ${sanitize(message)}\n`);
}
