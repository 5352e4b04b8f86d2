import { refuseOnFailure } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import { quote } from '../records/error';
import { re2 } from './libraries';

/**
 * Matching takes time in proportion to the text's length times the compiled pattern's size, so that
 * size is limited.
 */
const LARGEST_PROGRAM = 1000;
const LONGEST_PATTERN = 1000;

/** Compiles `/pattern/flags` for an engine that never backtracks. */
export function parseRegex(written: string): (text: string) => boolean {
  const slash = written.lastIndexOf('/');
  if (!written.startsWith('/') || slash < 2)
    throw new Refusal(
      'invalid',
      `${quote(written)} is not a regular expression. Write /pattern/ or /pattern/i.`,
    );
  const [source, flags] = [written.slice(1, slash), written.slice(slash + 1)];
  const tooLarge = new Refusal('too-large', 'That regular expression is too large to run safely.');
  if (source.length > LONGEST_PATTERN) throw tooLarge;

  const { RE2JS } = re2();
  // JavaScript's own engine checks the syntax that people write in, and never runs the pattern.
  const checked = refuseOnFailure('invalid', explainInvalid, () => new RegExp(source, flags));
  const program = refuseOnFailure('invalid', explainUnsafe, () => {
    if (/(?<!\\)(?:\\\\)*\\(?:[1-9]|k<)/.test(source)) throw new Error('it has a backreference');
    const pattern = RE2JS.translateRegExp(checked);
    const lookbehinds = /\(\?<[=!]/.test(source) ? RE2JS.LOOKBEHINDS : 0;
    return RE2JS.compile(checked.sticky ? `^(?:${pattern})` : pattern, lookbehinds);
  });
  if (program.programSize() > LARGEST_PROGRAM) throw tooLarge;
  return (text) => program.test(text);
}

const explainInvalid = (cause: string): string =>
  `That regular expression is not valid (${cause}).`;
const explainUnsafe = (cause: string): string =>
  `That regular expression cannot be run safely, which rules out lookahead and backreferences (${cause}).`;
