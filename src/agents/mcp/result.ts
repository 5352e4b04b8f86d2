// This file puts a tool's answer into the blocks that a client receives.
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { App } from '../../app/app';
import { problemInWords, problemsInWords, type Outdated } from '../../core/answers';
import { summarizeError } from '../../core/refusal';
import type { Answer } from './tool';

const toBlocks = (all: (string | object)[]): CallToolResult['content'] =>
  all.map((each) => ({
    type: 'text',
    text: typeof each === 'string' ? each : JSON.stringify(each),
  }));

const toStale = (outdated: Outdated[]): object[] => (outdated.length > 0 ? [{ outdated }] : []);

export function buildRefusal(
  error: unknown,
  notices: string[],
  outdated: Outdated[],
): CallToolResult {
  const { code, message } = summarizeError(error);
  const content = toBlocks([[message, ...notices].join(' '), ...toStale(outdated)]);
  return { content, isError: true, _meta: { freshlist: { code } } };
}

export function buildResult(
  { vaults }: App,
  { value, meta }: Answer,
  given: string[],
  outdated: Outdated[],
): CallToolResult {
  const _meta = meta && { freshlist: { total: meta.total, sources: meta.sources } };
  const stale = toStale(outdated);
  // Unsaved text is reported among the problems in `sources`, so an answer without that field gets a notice.
  const hasSources = typeof value === 'object' && 'sources' in value;
  const unsaved = hasSources ? [] : vaults.flatMap((vault) => vault.listUnsavedElsewhere());
  const told = [...given, ...unsaved.map(problemInWords)];
  if (typeof value === 'string')
    return { content: toBlocks([[value, ...told].join(' '), ...stale]), _meta };
  // An agent is not shown `_meta`, and must not take a vault that failed for one with no projects.
  const unread = meta?.sources.filter(({ name, state }) => name === 'vault' && state === 'failed');
  const notices = [...told, ...problemsInWords(unread ?? [])];
  if (Array.isArray(value)) {
    const more = notices.length > 0 ? [{ notices }] : [];
    return { content: toBlocks([value, ...more, ...stale]), _meta };
  }
  const { notices: own = [] } = value as { notices?: string[] };
  // What is out of date comes first, where a model that reads only part of a long result still finds it.
  const whole = {
    ...stale[0],
    ...value,
    ...(notices.length > 0 && { notices: [...own, ...notices] }),
  };
  return { content: toBlocks([whole]), _meta };
}
