// This file has the command `mcp`.
import { Option } from 'commander';
import { isInSettings } from '../agents/set-up/plugin';
import type { AppCommand } from './answer';
import { chooseForServer, type Flags } from './options';
import { clientOption } from './set-up';

interface ServerFlags {
  readOnly?: boolean;
  client?: string;
  asPlugin?: boolean;
}

const NOT_SET_UP = 'Freshlist is not set up in this folder, so it has no tools here.';
const DOUBLED = 'This server has no tools, since the one named "freshlist" has them.';

export function addServerCommand(program: AppCommand): void {
  program
    .command('mcp')
    .description('the MCP server, on standard input and output')
    .option('--read-only', 'offer no tool that writes or claims')
    .addOption(clientOption("serve the folder's set-up, and nothing where there is none"))
    .addOption(new Option('--as-plugin').hideHelp())
    .action(async ({ readOnly = false, client, asPlugin }: ServerFlags) => {
      const isDouble = asPlugin && isInSettings('server', process.env);
      const connections = isDouble ? undefined : chooseForServer(program.opts<Flags>(), client);
      if (!connections) {
        (await import('../agents/mcp/idle')).serveNothing(isDouble ? DOUBLED : NOT_SET_UP);
        return;
      }
      const { serveMcp } = await import('../agents/mcp/server');
      await program.withApp(
        (app) => serveMcp(app, readOnly),
        { isReadOnly: readOnly },
        connections,
      );
    });
}
