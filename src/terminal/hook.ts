// This file has the command `hook`. A client's tool calls never reach it, since cli.ts hands those to the guard.
import { Option } from 'commander';
import { findClient, type Client } from '../agents/clients';
import type { HookEvent } from '../agents/clients/event';
import { noBriefing } from '../agents/hooks/text';
import { findSetUp } from '../agents/set-up/choose';
import { readSetUps } from '../agents/set-up/store';
import { hasSource } from '../app/connections';
import { describeError, Refusal } from '../core/refusal';
import { stateFolder } from '../disk/state';
import type { AppCommand } from './answer';
import { chooseConnections, chooseForClient, type Flags } from './options';
import { clientOption } from './set-up';

/** `event` is what the client has sent, if one is named. */
export function addHookCommand(program: AppCommand, event: HookEvent | undefined): AppCommand {
  return (
    program
      .command('hook')
      .description("the agents' hook; 'hook install' sets agents up")
      .addOption(clientOption("answer any of this client's events, in its own form"))
      // The hooks that release 0.2 installed from the editor hold this flag.
      .addOption(new Option('--follow-editor').hideHelp())
      // The plugin's hooks hold this flag, on which cli.ts acts.
      .addOption(new Option('--as-plugin').hideHelp())
      .option('--env <name=value>', 'set a variable, where no shell can', (pair) => {
        const [name = '', ...value] = pair.split('=');
        process.env[name] = value.join('=');
      })
      .action(async (options: { client?: string }) => {
        const [flags, client] = [program.opts<Flags>(), findClient(options.client)];
        const text = await (client && event
          ? briefClient(flags, client, event).catch((error: unknown) =>
              client.addContext(event.name, noBriefing(describeError(error))),
            )
          : briefPlainly(flags));
        // A read that is still running is too late to be printed, and must not delay the prompt.
        process.stdout.write(text, () => process.exit(0));
      })
  );
}

async function briefPlainly(flags: Flags): Promise<string> {
  const connections = chooseConnections(flags);
  if (!hasSource(connections))
    throw new Refusal(
      'misconfigured',
      'This hook names no vault or other source. Run Set Up Agents in the editor, or "freshlist hook install", in the vault that agents should see.',
    );
  const { readEvent, runHook } = await import('../agents/hooks/hook');
  const [now, event] = [flags.now ?? Date.now(), readEvent(process.stdin)];
  return runHook({ connections, now, script: __filename, event });
}

/** A folder that was not set up gets nothing. */
async function briefClient(flags: Flags, client: Client, event: HookEvent): Promise<string> {
  const folder = event.cwd ?? process.cwd();
  if (flags.vault === undefined) await refuseUnreadableSetUp(folder);
  const connections = chooseForClient(flags, client.name, folder);
  if (!connections || !hasSource(connections)) return '';
  const { runHook } = await import('../agents/hooks/hook');
  const setUp = findSetUp(connections.stateFolder, folder, client.name);
  return runHook({
    connections,
    now: flags.now ?? Date.now(),
    script: __filename,
    client,
    event,
    hasServer: setUp?.clients[client.name]?.hasServer ?? false,
  });
}

/** Refuses if the folder's own set-up is damaged. Otherwise the agent would get no briefing and no reason, or the briefing of a folder further up. */
async function refuseUnreadableSetUp(folder: string): Promise<void> {
  const state = stateFolder(process.env);
  if (readSetUps(state).every(({ setUp }) => setUp)) return;
  const { describeUnreadableSetUp, findUnreadableSetUp } = await import('../agents/set-up/records');
  const file = findUnreadableSetUp(state, folder);
  if (file) throw new Refusal('malformed', describeUnreadableSetUp(file));
}
