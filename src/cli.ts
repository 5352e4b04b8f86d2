// Starts the program. A hook runs on every tool call of an agent, so most are answered here, without the main bundle.
import { findClient, type Client } from './agents/clients';
import { parseEvent } from './agents/clients/event';
import { readInput } from './agents/clients/input';
import { screenEvent, type ScreenedCall } from './agents/guard/screen';
import { absolutePath, stateFolder } from './disk/state';
import type { LoadedMain } from './load-main';

/** The guard gives up well before a client would, which may take a hook that times out for a refusal. */
const GUARD_DEADLINE_MS = 20_000;

/** What follows `--` may be the arguments of another program, which `work` starts. */
const args = process.argv.slice(
  2,
  process.argv.includes('--') ? process.argv.indexOf('--') : undefined,
);

/** Lists the values of `--flag value` and `--flag=value`, since the full parser is in the main bundle. */
const listValues = (flag: string): string[] =>
  args.flatMap((arg, index) => {
    if (args[index - 1] === flag) return arg;
    return arg.startsWith(`${flag}=`) ? arg.slice(flag.length + 1) : [];
  });

const load = async (words: string[]): Promise<LoadedMain> =>
  (await import('./load-main')).loadMain(words);

/** A fault of the guard's own must not block an agent, so nothing here fails, and nothing goes to standard error. */
async function answerHook(client: Client): Promise<void> {
  const event = parseEvent(client, readInput());
  if (!event) return;
  if (args.includes('--as-plugin')) {
    const { isInSettings } = await import('./agents/set-up/plugin');
    if (isInSettings('hooks', process.env)) return;
  }
  const vaults = listValues('--vault').map(absolutePath);
  const screened = await screenEvent(client, event, stateFolder(process.env), vaults);
  if (!event.call) {
    // An event with no tool call starts a turn, and the command `hook` writes its briefing.
    const { main, save } = await load(['hook']);
    return main.startCommandLine(save, event);
  }
  if (screened) await runGuard(screened);
}

async function runGuard(screened: ScreenedCall): Promise<void> {
  process.on('uncaughtException', () => process.exit(0));
  setTimeout(() => process.exit(0), GUARD_DEADLINE_MS).unref();
  // The hooks before and after a call run different code, so each has a saved compilation of its own.
  const command = `guard${screened.event.moment}`;
  const { main, save } = await load([command]);
  const answer = await main.startGuard(screened);
  save(command);
  process.stdout.write(answer, () => process.exit(0));
}

const isHook =
  args.includes('hook') && !args.some((arg) => /^(?:(?:un)?install|help|--help|-h)$/.test(arg));
const client = isHook ? findClient(listValues('--client')[0]) : undefined;
if (client) answerHook(client).catch(() => process.exit(0));
else void load(args).then(({ main, save }) => main.startCommandLine(save));
