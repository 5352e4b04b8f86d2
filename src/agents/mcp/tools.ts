import type { StandardSchemaWithJSON, ToolAnnotations } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { connectedSources, type Connections } from '../../app/connections';
import { Refusal } from '../../core/refusal';
import { listInWords, shorten } from '../../core/words';
import { ACTION_TOOLS } from './action-tools';
import { FLEET_TOOLS } from './fleet-tools';
import { PARA_TOOLS } from './para-tools';
import { TASK_TOOLS } from './task-tools';
import { onlyReads, type Tool } from './tool';

const TOOLS = [...TASK_TOOLS, ...FLEET_TOOLS, ...ACTION_TOOLS, ...PARA_TOOLS];

/** Claude Code saves a result of over about 50,000 characters to a file, unless the tool allows more. This is its most. */
const LONGEST_RESULT = 500_000;

const VAULT_ARGUMENT = z.string().optional().describe("A vault's name.");

export const toolsFor = (connections: Connections, isReadOnly: boolean): Tool[] =>
  TOOLS.filter(({ isAvailable }) => isAvailable?.(connections) ?? true)
    .map((each) =>
      each.takesVault && connections.vaults.length > 1
        ? { ...each, input: { ...each.input, vault: VAULT_ARGUMENT } }
        : each,
    )
    .flatMap((each) => (isReadOnly ? readOnly(each) : each));

function readOnly(each: Tool): Tool[] {
  const { effect, writesWith } = each;
  if (effect === 'reads') return [each];
  if (!writesWith) return [];
  const kept = Object.entries(each.input).filter(([name]) => !writesWith.includes(name));
  const description = `${each.description} This server is read-only, and claims nothing.`;
  return [{ ...each, effect: 'reads', input: Object.fromEntries(kept), description }];
}

interface Declaration {
  description: string;
  inputSchema: StandardSchemaWithJSON;
  annotations: ToolAnnotations;
  _meta: Record<string, unknown> | undefined;
}

/** What a client is told about a tool. Every model pays for each character, so the protocol's defaults are left out. */
export function declarationOf(
  { description, effect, input, isLong }: Tool,
  connections: Connections,
): Declaration {
  const jsonSchema = (): Record<string, unknown> => ({
    ...z.toJSONSchema(z.object(input), {
      io: 'input',
      override({ jsonSchema }) {
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      },
    }),
    $schema: undefined,
  });
  const isOpenWorld = connectedSources(connections).length > 0;
  return {
    description,
    // The SDK would drop an unknown argument and refuse a null, so `argumentsOf` does the checking.
    inputSchema: {
      '~standard': {
        version: 1,
        vendor: 'freshlist',
        validate: (value) => ({ value }),
        jsonSchema: { input: jsonSchema, output: jsonSchema },
      },
    },
    annotations: {
      readOnlyHint: effect === 'reads',
      ...(effect !== 'reads' && {
        destructiveHint: effect !== 'adds',
        idempotentHint: effect === 'sets',
      }),
      ...(!isOpenWorld && { openWorldHint: false }),
    },
    _meta: isLong && { 'anthropic/maxResultSizeChars': LONGEST_RESULT },
  };
}

/** `null` means absent. A write that went ahead without an unknown argument would not be the one that was meant. */
export function argumentsOf(
  tool: Tool,
  given: unknown,
): { parse(): Record<string, unknown>; notices: string[] } {
  const { name, input } = tool;
  const args = Object.fromEntries(
    Object.entries(given ?? {}).filter(([, value]) => value !== null),
  );
  const unknown = Object.keys(args)
    .filter((key) => !Object.hasOwn(input, key))
    .map((key) => `"${key}"`);
  const named = shorten(listInWords(unknown, 'and'), 300);
  const valid = `The arguments of ${name} are ${listInWords(Object.keys(input), 'and') || 'none'}.`;
  const isRefused = unknown.length > 0 && !onlyReads(tool, args);
  return {
    notices: unknown.length > 0 && !isRefused ? [`Ignored ${named}. ${valid}`] : [],
    parse() {
      if (isRefused)
        throw new Refusal(`${name} does not take ${named}. ${valid} Nothing was written.`);
      const { data, error } = z.object(input).safeParse(args);
      if (data) return data;
      throw new Refusal(
        `Invalid arguments for ${name}: ${error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ')}.`,
      );
    },
  };
}
