// This file reads the patches with which OpenAI's models write files.
import type { ToolStep } from './step';

export const isPatch = (text: string): boolean => text.trimStart().startsWith('*** Begin Patch');

export function readPatch(patch: string, locate: (path: string) => string): ToolStep[] {
  return patch.split(/^(?=\*\*\* (?:Add|Delete|Update) File: )/m).flatMap((section): ToolStep[] => {
    const [head = '', ...lines] = section.split(/\r?\n/);
    const [, verb, path] = /^\*\*\* (\w+) File: (.*)/.exec(head) ?? [];
    if (!path) return [];
    const file = locate(path.trim());
    const collect = (mark: string): string =>
      lines.map((line) => (line.startsWith(mark) ? `${line.slice(1)}\n` : '')).join('');
    if (verb === 'Add') return [{ kind: 'write', file, content: [collect('+')] }];
    if (verb === 'Delete') return [{ kind: 'remove', file }];
    const edit: ToolStep = {
      kind: 'edit',
      file,
      old: collect('-'),
      new: collect('+'),
      scope: 'lines',
    };
    const to = /^\*\*\* Move to: (.*)/.exec(lines[0] ?? '')?.[1];
    return to ? [edit, { kind: 'move', from: file, file: locate(to.trim()) }] : [edit];
  });
}
