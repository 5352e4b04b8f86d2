import * as z from 'zod';
import type { App } from '../../app/app';
import { isOwnerName } from '../../fleet/ledger/claims';
import type { Connections } from '../../app/connections';
import type { SourceStatus } from '../../core/answers';
import type { ShownNote } from '../../vault';
import type { ProjectField } from '../memory/projects';

/** A tool is described here apart from the server that offers it. */
export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  /** `adds` keeps all that is there. `sets` replaces something, and twice is the same as once. */
  effect: 'reads' | 'adds' | 'sets' | 'changes';
  input: Shape;
  /** A tool without this test is always listed. */
  isAvailable?: (connections: Connections) => boolean;
  /** An urgent tool goes ahead of other calls, since a claim could run out while it waits. */
  isUrgent?: true;
  /** The tool names a note or a project, so it takes `vault` while several vaults are open. */
  takesVault?: boolean;
  /** These arguments are for writing. A call without the first of them only reads. */
  writesWith?: [string, ...string[]];
  run(app: App, args: z.infer<z.ZodObject<Shape>> & { vault?: string }): Answer | Promise<Answer>;
}

/** An answer is a tool's result, with what it shows the agent besides the tasks in it. */
export interface Answer {
  /** The value is sent as JSON, unless it is a sentence. */
  value: object | string;
  /** An array has no field for its read time or its omissions, so those travel beside it. */
  meta?: { total: number; sources: SourceStatus[] };
  notes?: ShownNote[];
  projects?: ({ name: string; vault?: string } & { [Field in ProjectField]?: string | null })[];
  /** The answer shows only these fields of its projects. By default it shows them all. */
  projectFields?: ProjectField[];
  /** The call took or gave back the claim on this task, which is then no news to its conversation. */
  claimed?: string | undefined;
}

/** Lets `run` take its argument types from `input`. */
export const tool = <Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool => definition;

export const onlyReads = ({ effect, writesWith }: Tool, args: Record<string, unknown>): boolean =>
  effect === 'reads' || (writesWith !== undefined && args[writesWith[0]] === undefined);

export const hasVault = ({ vaults }: Connections): boolean => vaults.length > 0;

export const ownerArgument = z
  .string()
  .refine(isOwnerName, 'must be a name of 1 to 200 characters');

/** A tool that writes takes `owner`, so that one agent's changes have one author. */
export const AUTHOR = { owner: ownerArgument.optional().describe('Your name.') };
