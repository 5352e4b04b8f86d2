// This file works out what `echo`, `printf` and `date` print.
import { UNKNOWN } from '../steps/step';
import { unescape } from './parse';

const LONGEST_OUTPUT = 16 * 1024 * 1024;

export function echo(args: string[]): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, start < 0 ? undefined : start).join('');
  const words = start < 0 ? '' : args.slice(start).join(' ');
  // Without the flag, some shells decode escapes and others do not.
  const text = flags.includes('e') ? unescape(words) : words.replaceAll('\\', UNKNOWN);
  return text + (flags.includes('n') ? '' : '\n');
}

export function printf(args: string[]): string {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  const pieces = format.split(/(%[^]?)/);
  let [output, used] = ['', 0];
  do {
    for (const piece of pieces) {
      if (/^%[sd]$/.test(piece)) output += values[used++] ?? '';
      else if (piece === '%b') output += unescape(values[used++] ?? '');
      else if (piece.startsWith('%')) output += piece === '%%' ? '%' : UNKNOWN;
      else output += unescape(piece);
      if (output.length > LONGEST_OUTPUT) return UNKNOWN;
    }
  } while (used > 0 && used < values.length);
  return output;
}

/** Only today's numbers are known, which name a daily note. The time will have moved on when the command runs. */
export function date(args: string[]): string {
  const format = args[0] === '-I' ? '+%F' : (args[0] ?? '');
  if (args.length !== 1 || !format.startsWith('+')) return UNKNOWN;
  const now = new Date();
  const pad = (number: number): string => String(number).padStart(2, '0');
  const [Y, m, d] = [String(now.getFullYear()), pad(now.getMonth() + 1), pad(now.getDate())];
  const fields: Record<string, string> = { Y, m, d, y: Y.slice(2), F: `${Y}-${m}-${d}` };
  return `${format.slice(1).replace(/%([-_^]?.)/g, (_, name: string) => fields[name] ?? UNKNOWN)}\n`;
}
