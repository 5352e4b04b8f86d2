import { type SourceStatus, problemInWords } from '../../core/answers';
import { contain, hasRightToLeft, isolateQuoted } from '../../core/direction';
import type { OpenTarget } from '../sidebar/row';

/** Markup that is safe to show. Only `html` makes it. */
export interface Html {
  readonly markup: string;
}

type Part = Html | string | number | false | undefined | Part[];

/** A template in which every value is text, unless it is itself the result of one. */
export const html = (literals: TemplateStringsArray, ...parts: Part[]): Html => ({
  markup: literals.reduce((markup, literal, index) => markup + render(parts[index - 1]) + literal),
});

function render(part: Part): string {
  if (part === undefined || part === false) return '';
  if (Array.isArray(part)) return part.map(render).join('');
  if (typeof part === 'object') return part.markup;
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A title or name that keeps its own direction beside other text. */
export const isolated = (text: string): Html =>
  hasRightToLeft(text) ? html`<bdi>${contain(text)}</bdi>` : html`${contain(text)}`;

export const link = (text: Html | string, target: OpenTarget): Html =>
  html`<a href="#" data-opens="${JSON.stringify(target)}"
    >${typeof text === 'string' ? isolateQuoted(text) : text}</a
  >`;

export const problemList = (problems: SourceStatus['problems']): Html =>
  html`${
    problems.length > 0 &&
    html`<ul class="problems">
      ${atMost(problems, (problem) => {
        const { path, line } = problem;
        return html`<li>
          ${path ? link(problemInWords(problem), { path, line }) : isolateQuoted(problem.message)}
        </li>`;
      })}
    </ul>`
  }`;

const MOST_ITEMS = 200;

/** List items, and a count of those that would make the page too long to draw at once. */
export const atMost = <T>(items: T[], toItem: (item: T) => Html): Html =>
  html`${items.slice(0, MOST_ITEMS).map(toItem)}${
    items.length > MOST_ITEMS && html`<li class="quiet">and ${items.length - MOST_ITEMS} more</li>`
  }`;
