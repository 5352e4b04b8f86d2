import { Refusal, messageOf } from '../core/refusal';
import { yaml } from './libraries';

/** The parser compares every key with every other, so its time grows faster than its input. */
const LONGEST_YAML = 64 * 1024;

/** Parses a YAML mapping. Refuses anything else, with the cause in one line. */
export function parseMapping(text: string): Record<string, unknown> {
  if (text.length > LONGEST_YAML) throw new Refusal('it is over 64 KiB');
  let value: unknown;
  try {
    value =
      yaml().parse(text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' '), { logLevel: 'error' }) ??
      {};
  } catch (error) {
    throw new Refusal(messageOf(error).replace(/(?: at line \d+, column \d+)?:?\n.*/s, ''));
  }
  if (typeof value !== 'object' || Array.isArray(value)) {
    throw new Refusal('it is not a list of "key: value" lines');
  }
  return value as Record<string, unknown>;
}
