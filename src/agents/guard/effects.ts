// This file works out what a call's steps will have done to each file, taken together.
import { getOrMake } from '../../core/collections';
import { Tally } from '../../core/tally';
import { LARGEST_FILE } from '../../disk/read';
import { splitLines } from '../../markdown/tasks/lines';
import {
  isKnown,
  toPlainText,
  UNKNOWN,
  type Content,
  type Maker,
  type ToolStep,
} from './steps/step';

export interface ToolEffect {
  /** The call has a command that prints the file. */
  isRead?: boolean;
  /** The call names the file itself, so it is not merely guessed at. */
  isNamed?: boolean;
  forecast?: Forecast;
}

export interface Forecast {
  /** A text is undefined if there is no such file. */
  before: string | undefined;
  /** The steps that can be foreseen leave this text. */
  expected: string | undefined;
  /** These may change the file further. */
  makers: Maker[];
  /** The file's text is thrown away: for the expected text, for one that is unknown, or by a removal or a checkout. */
  loss?: 'known' | 'unknown' | 'removal' | undefined;
  /** The call itself spells out this much of a text that replaces the file. */
  given?: string | undefined;
  movedFrom?: string | undefined;
}

/** `read` gives a file's text, or undefined if there is none, and throws if it cannot be read. */
export function foreseeEffects(
  steps: ToolStep[],
  read: (file: string) => string | undefined,
): Map<string, ToolEffect> {
  const effects = new Map<string, ToolEffect>();
  const findEffect = (file: string): ToolEffect => getOrMake(effects, file, (): ToolEffect => ({}));
  const findForecast = (file: string): Forecast =>
    (findEffect(file).forecast ??= beginForecast(file));
  const beginForecast = (file: string): Forecast => {
    try {
      const before = read(file);
      return { before, expected: before, makers: [] };
    } catch {
      return { before: undefined, expected: undefined, makers: ['replacer'] };
    }
  };
  /** A shell empties the target of `>` before it reads anything, so `emptied` gives no text. */
  const join = (content: Content, emptied?: string): string | undefined => {
    const texts = content.map((part) => {
      if (typeof part === 'string') return isKnown(part) ? part : undefined;
      if (part.file === emptied) return '';
      const { expected, makers } = effects.get(part.file)?.forecast ?? beginForecast(part.file);
      return makers.length > 0 ? undefined : expected;
    });
    const length = texts.reduce((sum, text) => sum + (text?.length ?? Infinity), 0);
    return length > LARGEST_FILE ? undefined : texts.join('');
  };
  const replace = (file: string, text: string | undefined): Forecast =>
    Object.assign(
      findForecast(file),
      text === undefined
        ? { loss: 'unknown', makers: ['replacer'], movedFrom: undefined }
        : { loss: 'known', makers: [], movedFrom: undefined, expected: text },
    );
  const remove = (file: string): Forecast =>
    Object.assign(findForecast(file), { loss: 'removal', makers: [], expected: undefined });

  for (const step of steps) {
    const effect = findEffect(step.file);
    effect.isNamed ||= !step.isGuessed;
    effect.isRead ||= step.kind === 'read';
    if (step.kind === 'read' || step.kind === 'name') continue;
    const forecast = findForecast(step.file);
    if (step.kind === 'write')
      replace(step.file, join(step.content, step.file)).given = toPlainText(
        step.content,
      ).replaceAll(UNKNOWN, '');
    else if (step.kind === 'remove') remove(step.file);
    else if (step.kind === 'run') forecast.makers.push(step.maker);
    else if (step.kind === 'edit') forecast.expected = applyEdit(forecast.expected ?? '', step);
    else if (step.kind === 'append') {
      const text = join(step.content);
      // What is appended to a file that was removed is the whole of its new text.
      if (forecast.loss && forecast.expected === undefined) replace(step.file, text);
      else if (text === undefined) forecast.makers.push('program');
      else forecast.expected = (forecast.expected ?? '') + text;
    } else if (step.kind === 'move' && step.from !== step.file) {
      replace(step.file, join([{ file: step.from }])).movedFrom = step.from;
      remove(step.from);
    } else if (step.kind === 'checkout') {
      forecast.loss ??= 'removal';
      forecast.makers.push(step.isGuessed ? 'program' : 'replacer');
    }
  }
  return effects;
}

/**
 * Clients match loosely, so an edit whose text is not found may land all the same. Its lines are
 * then swapped without regard to their place, which is enough to know them afterwards.
 */
function applyEdit(given: string, edit: Extract<ToolStep, { kind: 'edit' }>): string {
  const [text = '', old = '', next = ''] = [given, edit.old, edit.new].map((each) =>
    each.replaceAll('\r\n', '\n'),
  );
  if (edit.scope !== 'lines' && old && text.includes(old))
    return edit.scope === 'every'
      ? text.replaceAll(old, () => next)
      : text.replace(old, () => next);
  const removed = new Tally(splitLines(old).map((line) => line.trim()));
  const kept = splitLines(text).filter((line) => !removed.take(line.trim()));
  return `${kept.join('')}\n${next}`;
}
