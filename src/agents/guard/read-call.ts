// This file reads a tool call by the shape of its input, since clients give one name to several tools. It is light, as are shell/ and steps/.
import { resolve } from 'node:path';
import { toFields, toText, type ToolCall } from '../clients/event';
import { isPatch, readPatch } from './steps/patch';
import { readScript } from './shell/script';
import type { ToolStep } from './steps/step';

export function listSteps({ input, tool }: ToolCall, cwd: string): ToolStep[] {
  const fields = toFields(input);
  const command = toText(input) ?? toText(fields.command);
  if (command !== undefined) {
    if (isPatch(command)) return readPatch(command, (path) => resolve(cwd, path));
    return readScript(command, resolve(cwd, toText(fields.dir_path) ?? ''), tool === 'PowerShell');
  }
  if (Array.isArray(fields.include))
    return fields.include.map((path) => ({ kind: 'read', file: resolve(cwd, String(path)) }));

  const path = toText(fields.file_path) ?? toText(fields.path);
  if (!path) return [];
  const file = resolve(cwd, path);
  const text = toText(fields.content) ?? toText(fields.file_text);
  if (text !== undefined) return [{ kind: 'write', file, content: [text] }];
  const edits = (Array.isArray(fields.edits) ? fields.edits : [fields]).flatMap((edit) =>
    readEdit(toFields(edit), file),
  );
  return edits.length > 0 ? edits : [{ kind: 'read', file }];
}

function readEdit(fields: Record<string, unknown>, file: string): ToolStep[] {
  const old = toText(fields.old_string) ?? toText(fields.old_str);
  if (old === undefined) return [];
  const text = toText(fields.new_string) ?? toText(fields.new_str) ?? '';
  const isEvery = fields.replace_all ?? fields.allow_multiple ?? fields.expected_replacements;
  return [{ kind: 'edit', file, old, new: text, scope: isEvery ? 'every' : 'first' }];
}
