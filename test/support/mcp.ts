import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { builtCli } from './build';
import { makeVault } from './vault';

/** The built server, driven by the official client. */
export async function serve(vault, ...flags) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [builtCli(), 'mcp', ...vault.flags, ...flags],
      env: vault.env,
    }),
  );
  onTestFinished(() => client.close());
  const raw = (name, args = {}) => client.callTool({ name, arguments: args }, { timeout: 120_000 });
  const text = async (name, args?) => (await raw(name, args)).content[0].text;
  return {
    vault,
    client,
    raw,
    text,
    call: async (name, args?) => JSON.parse(await text(name, args)),
  };
}

export const connect = (files, ...flags) => serve(makeVault(files), ...flags);
