import { contain, hasRightToLeft } from '../../core/direction';

/** This markup is safe to show, since only `html` makes it. */
export interface Html {
  readonly markup: string;
}

type Part = Html | string | number | false | undefined | Part[];

/** Fills a template in which every value is text, unless it is itself the result of a template. */
export const html = (literals: TemplateStringsArray, ...parts: Part[]): Html => ({
  markup: literals.reduce((markup, literal, index) => markup + render(parts[index - 1]) + literal),
});

function render(part: Part): string {
  if (part === undefined || part === false) return '';
  if (Array.isArray(part)) return part.map(render).join('');
  if (typeof part === 'object') return part.markup;
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Makes a title or a name keep its own direction beside other text. */
export const isolated = (text: string): Html =>
  hasRightToLeft(text) ? html`<bdi>${contain(text)}</bdi>` : html`${contain(text)}`;
