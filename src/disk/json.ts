import { lineBreakOf } from '../markdown/cursor';

/** JSON laid out like the text that it replaces, so that a diff shows only the real change. */
export function formatJson(value: unknown, like = ''): string {
  const indent = /^[ \t]+(?=")/m.exec(like)?.[0] ?? '  ';
  return `${JSON.stringify(value, null, indent)}\n`.replaceAll('\n', lineBreakOf(like));
}
