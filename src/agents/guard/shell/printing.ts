// This file works out what `echo` and `printf` print.
import type { Content } from '../steps/step';
import { unescape } from './parse';

const LONGEST_OUTPUT = 16 * 1024 * 1024;

export function echo(args: string[]): Content {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, start < 0 ? undefined : start).join('');
  const words = start < 0 ? '' : args.slice(start).join(' ');
  // Without the flag, some shells decode escapes and others do not.
  const text = flags.includes('e') ? unescape(words) : words.includes('\\') ? undefined : words;
  return text === undefined ? text : [text + (flags.includes('n') ? '' : '\n')];
}

export function printf(args: string[]): Content {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  const pieces = format.split(/(%[^]?)/);
  let [output, used] = ['', 0];
  do {
    for (const piece of pieces) {
      const value = /^%[sbd]$/.test(piece) ? (values[used++] ?? '') : undefined;
      const text = piece.startsWith('%')
        ? piece === '%b'
          ? unescape(value ?? '')
          : (value ?? (piece === '%%' ? '%' : undefined))
        : unescape(piece);
      if (text === undefined || output.length > LONGEST_OUTPUT) return undefined;
      output += text;
    }
  } while (used > 0 && used < values.length);
  return [output];
}
