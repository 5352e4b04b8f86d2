import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../core/refusal';
import { findLineBreak } from '../markdown/text/cursor';
import { jsonc } from '../markdown/text/libraries';

export type JsonPath = (string | number)[];

/**
 * Sets one value in a user's JSON, which must parse, and keeps every other byte. An index just past
 * the end of a list appends, and missing parents are made.
 */
export function setInJson(given: string | undefined, path: JsonPath, value: unknown): string {
  const text = given?.trim() ? given : '{}\n';
  const { modify, applyEdits, format } = jsonc();
  // Given formatting options, `modify` would also reformat the user's part of each line it touches.
  const [edit] = modify(text, path, value, {});
  if (!edit) return text;
  const edited = applyEdits(text, [edit]);
  if (!isDeepStrictEqual(valueAt(JSON.parse(edited), path), value))
    throw new Refusal(
      'misconfigured',
      `Nothing was changed: a key of "${path.join('.')}" is in the JSON twice.`,
    );

  const end = edit.offset + edit.content.length;
  const extendsOneLine = edit.content.startsWith(',') && !/^[ \t]*[\r\n]/.test(edited.slice(end));
  const replacesValue = edit.length > 0;
  if (replacesValue || extendsOneLine) return edited;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const layout = format(edited, undefined, {
    insertSpaces: !indent.startsWith('\t'),
    tabSize: indent.length,
    eol: findLineBreak(text),
  });
  const isInNewText = ({ offset, length }: { offset: number; length: number }): boolean =>
    offset >= edit.offset && offset + length <= end;
  return applyEdits(edited, layout.filter(isInNewText));
}

const valueAt = (root: unknown, path: JsonPath): unknown =>
  path.reduce((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], root);
