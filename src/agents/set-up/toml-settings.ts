// This file puts the server into Codex's TOML, and takes it out. No library edits TOML and keeps its bytes, so whole lines are added and cut.
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { ignoreFailure } from '../../core/failures';
import { findLineBreak } from '../../markdown/text/cursor';
import { toFields } from '../clients/event';
import { isOwnServer, mergeServer, SERVER_NAME } from './command';
import type { SettingsFormat } from './format';

/** Matches the strings and comments, inside which nothing counts, and the marks that open, close and end a statement. */
const TOKEN =
  /"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[[\]{}\n]/g;

function parseToml(text: string): { server: unknown; rest: unknown } {
  try {
    const { mcp_servers: servers, ...others } = structuredClone(
      parse(text, { integersAsBigInt: 'asNeeded' }),
    );
    const { [SERVER_NAME]: server, ...otherServers } = toFields(servers);
    return { server, rest: [others, otherServers] };
  } catch (error) {
    // The library's message quotes the lines around the fault, which may hold a secret.
    throw error instanceof TomlError
      ? new Error(`they do not parse as TOML, at line ${error.line}`)
      : error;
  }
}

/** Splits valid TOML into headers, keys with their values, comments and blank lines, each with its line break. */
function splitStatements(text: string): string[] {
  const statements: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    else if (token === '\n' && depth === 0) {
      statements.push(text.slice(start, index + 1));
      start = index + 1;
    }
  }
  return start < text.length ? [...statements, text.slice(start)] : statements;
}

/** Cuts each statement that sets something of Freshlist's server, and the blank line before each of its headers. */
function cutServer(text: string): string {
  const kept: string[] = [];
  let header = '';
  for (const statement of splitStatements(text)) {
    const isHeader = /^\s*\[/.test(statement);
    const isOwn =
      /^\s*[^\s#]/.test(statement) &&
      parseToml(isHeader ? statement : header + statement).server !== undefined;
    if (isHeader) header = statement;
    if (!isOwn) kept.push(statement);
    else if (isHeader && kept.at(-1)?.trim() === '') kept.pop();
  }
  return text.endsWith('\n') ? kept.join('') : kept.join('').replace(/\r?\n$/, '');
}

/** A file that had no final line break gets none, so that cutting the table gives the same bytes back. */
function appendServer(text: string, server: object): string {
  const lineBreak = findLineBreak(text);
  const table = stringify({ mcp_servers: { [SERVER_NAME]: server } })
    .trim()
    .replaceAll('\n', lineBreak);
  if (!text) return table + lineBreak;
  return text.endsWith('\n')
    ? text + lineBreak + table + lineBreak
    : text + lineBreak + lineBreak + table;
}

/** Returns the edited text only if it parses, and means what it did for all but the server. */
function checkEdit(before: string, after: string): string {
  const { rest } = parseToml(before);
  // A parser's error would name a line of a text that was never written, so the likely cause is given instead.
  if (
    isDeepStrictEqual(
      ignoreFailure(() => parseToml(after).rest),
      rest,
    )
  )
    return after;
  throw new Error(
    '"mcp_servers" is written inline. Give each server a table of its own, as in [mcp_servers.NAME]',
  );
}

export const TOML_FORMAT: SettingsFormat = {
  emptyText: '',

  read: (text) => ({ hooks: [], server: parseToml(text).server }),

  add(text, _, { server }) {
    const present = parseToml(text).server;
    const wanted = server && (isOwnServer(present) ? mergeServer(present, server) : server);
    const isUsers = present !== undefined && !isOwnServer(present);
    if (!wanted || isUsers || isDeepStrictEqual(present, wanted)) return { text, blanks: {} };
    return { text: checkEdit(text, appendServer(cutServer(text), wanted)), blanks: {} };
  },

  remove: (text) => (isOwnServer(parseToml(text).server) ? checkEdit(text, cutServer(text)) : text),
};
