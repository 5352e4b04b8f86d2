import { problemInWords, type Problem } from '../../../core/answers';
import { isolateQuoted } from '../../../core/direction';
import type { OpenTarget } from '../../sidebar/row';
import type { Phrase, Request } from './protocol';

export const open = (argument: OpenTarget): Request => ({ command: 'open', argument });

export function linkProblem(problem: Problem): Phrase {
  const { vault, path, line } = problem;
  const opens = path ? open({ vault, path, line }) : undefined;
  return { text: isolateQuoted(problemInWords(problem)), opens };
}
