import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../../../package.json';

const instructions = 'Freshlist is not set up in this folder, so it has no tools here.';

/** Serves no tool. A client starts the server in every folder, and would report one that exits as a failure. */
export function serveNothing(): void {
  serveStdio(
    () =>
      new McpServer({ name: 'freshlist', version }, { instructions, capabilities: { tools: {} } }),
  );
}
