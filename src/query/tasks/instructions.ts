import { Refusal } from '../../core/refusal';
import { NO_JAVASCRIPT } from './conditions';
import { quote, withSpan, type Origin, type Span } from '../records/error';
import { toFilename, toFolder, toRoot, withoutExtension } from '../records/paths';
import { SAME_FOLDER_SCRIPT } from '../records/settings';
import { lookUp } from '../records/text';

/** Placeholders and presets are filled in from a query's surroundings. */
export interface Surroundings {
  path: string | undefined;
  properties: Record<string, unknown>;
  presets: Record<string, string>;
}

/** An instruction has its continuations joined, and its presets and placeholders filled in. */
export interface Instruction extends Origin {
  text: string;
}

const DEEPEST_PRESET = 10;
const MOST_INSTRUCTIONS = 500;
const LONGEST_INSTRUCTION = 10_000;

const FILE_PLACEHOLDERS: Record<string, (path: string) => string> = {
  path: (path) => path,
  pathWithoutExtension: withoutExtension,
  root: toRoot,
  folder: toFolder,
  filename: toFilename,
  filenameWithoutExtension: (path) => withoutExtension(toFilename(path)),
};

/** Lists a text's instructions. `name` is given for text that is not the block's own, such as "the global query". */
export function instructionsIn(source: string, around: Surroundings, name?: string): Instruction[] {
  let count = 0;

  function expand(line: string, depth: number): string[] {
    if (line.startsWith('#')) return [];
    if (++count > MOST_INSTRUCTIONS)
      throw new Refusal('too-large', `A query can have at most ${MOST_INSTRUCTIONS} instructions.`);
    if (depth > DEEPEST_PRESET)
      throw new Refusal(
        'too-large',
        `Presets and placeholders can be nested at most ${DEEPEST_PRESET} deep. Does one use itself?`,
      );
    const filled = fillPlaceholders(line, around);
    const preset = filled === line ? /^preset +(.*)/i.exec(line)?.[1] : undefined;
    if (filled === line && preset === undefined) return [line];
    const inner = preset === undefined ? filled : presetText(preset, around);
    return joinLines(inner).flatMap(({ text }) => expand(text, depth + 1));
  }

  return joinLines(source).flatMap(({ text, span }) => {
    const origin = name
      ? { lead: `In ${name}, ${quote(text)}`, span: { line: 0, start: 0, end: 0 } }
      : { lead: `Line ${span.line}, ${quote(text)}`, span };
    return withSpan(origin, () => expand(text, 0)).map((each) => ({ ...origin, text: each }));
  });
}

/** A line that ends in `\` goes on in the next, and one that ends in `\\` ends in a backslash. */
function joinLines(source: string): { text: string; span: Span }[] {
  const joined: { parts: string[]; span: Span }[] = [];
  let goesOn = false;
  for (const [index, line] of source.split(/\r\n?|\n/).entries()) {
    const part = (line.endsWith('\\') ? line.slice(0, -1) : line).trim();
    const span = {
      line: index + 1,
      start: line.length - line.trimStart().length,
      end: line.trimEnd().length,
    };
    if (goesOn) joined.at(-1)?.parts.push(part);
    else joined.push({ parts: [part], span });
    goesOn = line.endsWith('\\') && !line.endsWith('\\\\');
  }
  return joined
    .map(({ parts, span }) => ({ text: parts.join(' ').trim(), span }))
    .filter(({ text }) => text !== '');
}

function fillPlaceholders(line: string, around: Surroundings): string {
  let length = line.length;
  const checkLength = (): void => {
    if (length > LONGEST_INSTRUCTION)
      throw new Refusal('too-large', 'An instruction can have at most 10,000 characters.');
  };
  checkLength();
  return line.replace(/\{\{((?:(?!\{\{).)*?)\}\}/g, (whole, name: string) => {
    const value = placeholderText(name.trim(), around);
    length += value.length - whole.length;
    checkLength();
    return value;
  });
}

function placeholderText(name: string, around: Surroundings): string {
  // `{{! … }}` is a comment.
  if (name.startsWith('!')) return '';
  if (/^preset\.[^\s()]+$/.test(name)) return presetText(name.slice('preset.'.length), around);

  const [, method, , property] =
    /^query\.file\.(property|hasProperty)\((['"])([^'"]*)\2\)$/.exec(name) ?? [];
  if (property !== undefined) {
    const value = readProperty(around.properties, property);
    if (method === 'hasProperty') return String(value !== undefined);
    if (value === undefined)
      throw new Refusal('invalid', `The query's note has no property ${quote(property)}.`);
    return typeof value === 'string' ? value : JSON.stringify(value);
  }

  const part =
    name.startsWith('query.file.') && lookUp(FILE_PLACEHOLDERS, name.slice('query.file.'.length));
  if (part) return part(needPath(around));
  const names = Object.keys(FILE_PLACEHOLDERS).map((each) => `query.file.${each}`);
  const unknown = `${quote(name)} is not a placeholder. Use one of ${names.join(', ')}.`;
  throw new Refusal('invalid', /^[\w.]*$/.test(name) ? unknown : `${NO_JAVASCRIPT} ${unknown}`);
}

function needPath({ path }: Surroundings): string {
  if (path === undefined)
    throw new Refusal(
      'invalid',
      'This needs the note that the query is in, and this query is in none.',
    );
  return path;
}

function presetText(name: string, around: Surroundings): string {
  const text = lookUp(around.presets, name);
  if (!text) {
    const names = Object.keys(around.presets).join(', ') || 'none';
    throw new Refusal(
      'invalid',
      `${quote(name)} is not a preset. The Tasks plugin's settings have: ${names}.`,
    );
  }
  if (text !== SAME_FOLDER_SCRIPT) return text;
  return `folder regex matches /^${toFolder(needPath(around)).replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')}$/`;
}

/** Obsidian ignores the case of a property's name, and takes an empty one as missing. */
export const readProperty = (properties: Record<string, unknown>, name: string): unknown =>
  Object.entries(properties).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1] ??
  undefined;
