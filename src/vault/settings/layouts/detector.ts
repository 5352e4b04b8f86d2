import * as z from 'zod';
import type { Files } from '../../files/files';

/** These are one tool's settings for daily notes. The paths are as the user wrote them, with any stray slashes. */
export interface DailySettings {
  /** The tool's name is shown to the user, as in "Logseq". */
  tool: string;
  /** These settings were read from this file, on which their problems are reported. */
  file: string;
  /** The folder is absent if the tool names only a template. */
  folder?: string;
  /** The tool makes the notes here if `folder` is empty. */
  defaultFolder?: string | undefined;
  /** The format is in moment's tokens. An empty one means `YYYY-MM-DD`. */
  format?: string;
  template?: string;
  /** Turns a template in the tool's own language into one with `{{date}}` placeholders. */
  translate?: (template: string) => string;
  /** Returns the text, in the tool's language, of a template that is no note of its own. */
  templateText?: () => string | undefined;
  /** The tool makes today's note whenever it starts. */
  isMadeAtStart?: boolean;
  /** This sentence says why no daily note may be made. */
  refusal?: string;
}

export type Period = 'week' | 'month';

/** A tool keeps its weekly or monthly notes as these settings say. */
export interface PeriodSettings {
  period: Period;
  folder: string;
  format: string;
  template?: string;
}

/** A detector reads one tool's settings, and returns undefined if the vault does not use that tool. */
export type Detector = (files: Files) => DailySettings | undefined;

export const USUAL_FORMATS = { day: 'YYYY-MM-DD', week: 'gggg-[W]ww', month: 'YYYY-MM' };

/** Foam and Dendron both take these date variables from VS Code's snippets. */
export const SNIPPET_TOKENS = {
  YEAR: 'YYYY',
  MONTH: 'MM',
  MONTH_NAME: 'MMMM',
  MONTH_NAME_SHORT: 'MMM',
  WEEK: 'WW',
  HOUR: 'HH',
  MINUTE: 'mm',
  SECOND: 'ss',
};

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

/** Turns a name with variables into a folder and a format. `toTokens` gives a variable's tokens. */
export function toFolderAndFormat(
  path: string,
  variable: RegExp,
  toTokens: (match: RegExpExecArray) => string,
): { folder: string; format: string } {
  const matches = [...path.matchAll(variable)];
  const folder = path.slice(0, path.lastIndexOf('/', matches[0]?.index) + 1);
  const literal = (text: string): string => text.replace(/[^/]+/g, '[$&]');
  let copied = folder.length;
  const pieces = matches.map((match) => {
    const before = path.slice(copied, match.index);
    copied = match.index + match[0].length;
    return literal(before) + toTokens(match);
  });
  return { folder, format: pieces.join('') + literal(path.slice(copied)) };
}

/** Tools write null, or nothing, for a setting that was left empty. */
export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text?.trim() ?? '');
