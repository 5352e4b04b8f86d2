import { contain, hasRightToLeft } from '../../core/direction';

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
