import type { StandardSchemaWithJSON, ToolAnnotations } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { connectedSources, type Connections } from '../../app/connections';
import { Refusal } from '../../core/refusal';
import { listInWords, shorten } from '../../core/words';
import { ACTION_TOOLS } from './action-tools';
import { FLEET_TOOLS } from './fleet-tools';
import { NOTE_TOOLS } from './note-tools';
import { PARA_TOOLS } from './para-tools';
import { TASK_TOOLS } from './task-tools';
import { onlyReads, type Tool } from './tool';
import { refuseWrite } from '../../core/failures';

const TOOLS = [...TASK_TOOLS, ...NOTE_TOOLS, ...FLEET_TOOLS, ...ACTION_TOOLS, ...PARA_TOOLS];

/**
 * Claude Code saves a result of over about 50,000 characters to a file, unless the tool allows
 * more. This size is the most that it accepts.
 */
const LONG_RESULT = { 'anthropic/maxResultSizeChars': 500_000 };

const VAULT_ARGUMENT = z.string().optional().describe("A vault's name.");

export const listTools = (connections: Connections, isReadOnly: boolean): Tool[] =>
  TOOLS.filter(({ isAvailable }) => isAvailable?.(connections) ?? true)
    .map((each) =>
      each.takesVault && connections.vaults.length > 1
        ? { ...each, input: { ...each.input, vault: VAULT_ARGUMENT } }
        : each,
    )
    .flatMap((each) => (isReadOnly ? makeReadOnly(each) : each));

function makeReadOnly(each: Tool): Tool[] {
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

/**
 * Builds what a client is told about a tool. Every model pays for each character, so the protocol's
 * defaults are left out.
 */
export function declareTool(
  { description, effect, input, writesWith }: Tool,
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
    // The SDK would drop an unknown argument and refuse a null, so `parseArguments` does the checking.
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
    // A tool that does nothing but read answers with lists and notes, which can be long.
    _meta: effect === 'reads' && !writesWith ? LONG_RESULT : undefined,
  };
}

export interface ParsedCall {
  tool: Tool;
  args: Record<string, unknown>;
  notices: string[];
}

/**
 * Checks a call's arguments, of which `null` means absent. A write with an unknown argument is
 * refused, since going ahead without it would not be what was meant.
 */
export function parseArguments(tool: Tool, given: unknown): ParsedCall {
  const { name, input } = tool;
  // Gemini CLI adds `wait_for_previous` to every tool, for its own use.
  const entries = Object.entries(given ?? {}).filter(
    ([key, value]) => value !== null && key !== 'wait_for_previous',
  );
  const args = Object.fromEntries(entries);
  const unknown = entries.flatMap(([key]) => (Object.hasOwn(input, key) ? [] : `"${key}"`));
  const named = shorten(listInWords(unknown, 'and'), 300);
  const valid = `The arguments of ${name} are ${listInWords(Object.keys(input), 'and') || 'none'}.`;
  if (unknown.length > 0 && !onlyReads(tool, args))
    throw refuseWrite('invalid', `${name} does not take ${named}. ${valid}`);
  const notices = unknown.length > 0 ? [`Ignored ${named}. ${valid}`] : [];
  const { data, error } = z.object(input).safeParse(args);
  if (data) return { tool, args: data, notices };
  const issues = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new Refusal(
    'invalid',
    [`Invalid arguments for ${name}: ${issues.join('; ')}.`, ...notices].join(' '),
  );
}
