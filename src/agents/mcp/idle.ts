import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../../../package.json';

/** Serves no tool. A client starts the server in every folder, and would report one that exits as a failure. */
export function serveNothing(instructions: string): void {
  serveStdio(
    () =>
      new McpServer({ name: 'freshlist', version }, { instructions, capabilities: { tools: {} } }),
  );
}
