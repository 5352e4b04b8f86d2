// This file works out what a call's steps will have done to each file, taken together.
import { getOrMake } from '../../core/collections';
import { Tally } from '../../core/tally';
import { LARGEST_FILE } from '../../disk/read';
import { splitLines } from '../../markdown/tasks/lines';
import {
  isKnown,
  mayWrite,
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

/** A forecast says what a call will do to a file's text. A text is undefined if there is no such file. */
export interface Forecast {
  before: string | undefined;
  /** The steps that can be foreseen leave this text. */
  expected: string | undefined;
  /** These makers may change the file beyond what is expected. */
  makers: Maker[];
  /**
   * This is set if the call throws the file's text away. It is `known` if the expected text takes its place,
   * `unknown` if a text that cannot be foreseen does, and `removal` if the file is removed or checked out.
   */
  loss?: 'known' | 'unknown' | 'removal' | undefined;
  /** The call itself spells out this much of a text that replaces the file. */
  given?: string | undefined;
  movedFrom?: string | undefined;
}

/** Gives a file's text, or undefined if there is none, and throws if the file cannot be read. */
type ReadText = (file: string) => string | undefined;

export function foreseeEffects(steps: ToolStep[], read: ReadText): Map<string, ToolEffect> {
  const rehearsal = new Rehearsal(read);
  for (const step of steps) rehearsal.take(step);
  return rehearsal.effects;
}

/** A rehearsal takes a call's steps in order, on texts in memory, so that each step sees what the earlier ones left. */
class Rehearsal {
  readonly effects = new Map<string, ToolEffect>();

  constructor(private readonly read: ReadText) {}

  take(step: ToolStep): void {
    const effect = this.findEffect(step.file);
    effect.isNamed ||= !step.isGuessed;
    effect.isRead ||= step.kind === 'read';
    if (!mayWrite(step)) return;
    const forecast = this.findForecast(step.file);
    switch (step.kind) {
      case 'write':
        replace(forecast, this.join(step.content, step.file));
        forecast.given = toPlainText(step.content).replaceAll(UNKNOWN, '');
        break;
      case 'append':
        append(forecast, this.join(step.content));
        break;
      case 'edit':
        forecast.expected = applyEdit(forecast.expected ?? '', step);
        break;
      case 'move':
        if (step.from === step.file) break;
        replace(forecast, this.join([{ file: step.from }]));
        forecast.movedFrom = step.from;
        remove(this.findForecast(step.from));
        break;
      case 'remove':
        remove(forecast);
        break;
      case 'checkout':
        forecast.loss ??= 'removal';
        forecast.makers.push(step.isGuessed ? 'program' : 'replacer');
        break;
      case 'run':
        forecast.makers.push(step.maker);
    }
  }

  private findEffect(file: string): ToolEffect {
    return getOrMake(this.effects, file, (): ToolEffect => ({}));
  }

  private findForecast(file: string): Forecast {
    return (this.findEffect(file).forecast ??= this.beginForecast(file));
  }

  /** Nothing can be foreseen of a file that cannot be read, which is as if a maker had replaced it. */
  private beginForecast(file: string): Forecast {
    try {
      const before = this.read(file);
      return { before, expected: before, makers: [] };
    } catch {
      return { before: undefined, expected: undefined, makers: ['replacer'] };
    }
  }

  /**
   * Returns the text of some content, or undefined if any of it is unknown. A shell empties the target
   * of `>` before it reads anything, so the file `emptied` adds no text.
   */
  private join(content: Content, emptied?: string): string | undefined {
    const texts = content.map((part) => {
      if (typeof part === 'string') return isKnown(part) ? part : undefined;
      if (part.file === emptied) return '';
      const { expected, makers } =
        this.effects.get(part.file)?.forecast ?? this.beginForecast(part.file);
      return makers.length > 0 ? undefined : expected;
    });
    const length = texts.reduce((sum, text) => sum + (text?.length ?? Infinity), 0);
    return length > LARGEST_FILE ? undefined : texts.join('');
  }
}

/** `text` is undefined if it cannot be foreseen. */
function replace(forecast: Forecast, text: string | undefined): void {
  forecast.loss = text === undefined ? 'unknown' : 'known';
  forecast.makers = text === undefined ? ['replacer'] : [];
  forecast.expected = text ?? forecast.expected;
  forecast.movedFrom = undefined;
}

/** `text` is undefined if it cannot be foreseen. */
function append(forecast: Forecast, text: string | undefined): void {
  // What is appended to a file that was removed is the whole of its new text.
  if (forecast.loss && forecast.expected === undefined) replace(forecast, text);
  else if (text === undefined) forecast.makers.push('program');
  else forecast.expected = (forecast.expected ?? '') + text;
}

function remove(forecast: Forecast): void {
  forecast.loss = 'removal';
  forecast.makers = [];
  forecast.expected = undefined;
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
