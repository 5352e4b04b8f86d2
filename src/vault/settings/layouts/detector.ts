import * as z from 'zod';
import type { Files } from '../../files/files';

/** Where one tool says that daily notes are kept. Paths are as written, stray slashes and all. */
export interface DailySettings {
  /** The layout's name, such as "Logseq". */
  tool: string;
  /** The file that says so. */
  file: string;
  /** Absent when the tool names only a template. */
  folder?: string;
  /** Where the tool makes the notes if `folder` is empty. */
  defaultFolder?: string | undefined;
  /** In moment's tokens. Empty means `YYYY-MM-DD`. */
  format?: string;
  template?: string;
  /** Turns a template in the tool's own language into one with `{{date}}` placeholders. */
  translate?: (template: string) => string;
  /** For a template that is no note of its own: its text, in that language. */
  templateText?: () => string | undefined;
  /** The tool makes today's note whenever it starts. */
  isMadeAtStart?: boolean;
  /** Why no daily note may be made. */
  refusal?: string;
}

export type Period = 'week' | 'month';

/** Where a tool keeps weekly or monthly notes. */
export interface PeriodSettings {
  period: Period;
  folder: string;
  format: string;
  template?: string;
}

/** Undefined if the vault does not use that tool. */
export type Detector = (files: Files) => DailySettings | undefined;

export const USUAL_FORMATS = { day: 'YYYY-MM-DD', week: 'gggg-[W]ww', month: 'YYYY-MM' };

/** Turns a format in the tokens of Java or Luxon, which Logseq and Dendron use, into moment's. */
export const fromUnicodeTokens = (format: string): string =>
  format.replace(/'([^']*)'|y+|do|d+|E+|c+|L+|k+/g, (token, literal?: string) =>
    literal === undefined
      ? (UNICODE_TOKENS[token] ?? token.replaceAll('L', 'M').replaceAll('k', 'G'))
      : `[${literal}]`,
  );

const UNICODE_TOKENS: Partial<Record<string, string>> = {
  y: 'YYYY',
  yyyy: 'YYYY',
  yy: 'YY',
  dd: 'DD',
  do: 'Do',
  d: 'D',
  EEEE: 'dddd',
  cccc: 'dddd',
  EEE: 'ddd',
  ccc: 'ddd',
  EE: 'ddd',
  E: 'ddd',
};

/** Turns a name with variables into a folder and a format. `formatOf` gives a variable's tokens. */
export function pathAsFormat(
  path: string,
  variable: RegExp,
  formatOf: (match: RegExpExecArray) => string,
): { folder: string; format: string } {
  const matches = [...path.matchAll(variable)];
  const folder = path.slice(0, path.lastIndexOf('/', matches[0]?.index) + 1);
  const literal = (text: string): string => text.replace(/[^/]+/g, '[$&]');
  let copied = folder.length;
  const pieces = matches.map((match) => {
    const before = path.slice(copied, match.index);
    copied = match.index + match[0].length;
    return literal(before) + formatOf(match);
  });
  return { folder, format: pieces.join('') + literal(path.slice(copied)) };
}

/** Tools write null, or nothing, for a setting that was left empty. */
export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text?.trim() ?? '');
