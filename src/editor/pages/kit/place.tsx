// The user's place is the scroll position and the focus. A redraw keeps the elements that have keys,
// so the place needs help only when the focused row goes, or VS Code unloads a hidden page.
const ROW = 'li[data-key]';

export interface Place {
  scroll?: number;
  /** The page asked for this query last. */
  query?: object;
  /** A view keeps what else it needs after a reload here, by name. */
  kept?: Record<string, unknown>;
  /** The keys are those of the focused row, and then of whatever takes the focus if that row goes. */
  focus?: { keys: (string | undefined)[]; selector: string };
}

/** Runs a redraw. As far as the page can scroll, the row under the pointer stays there. */
export function keepHovered(redraw: () => void): void {
  const hovered = document.querySelector(`${ROW}:hover`);
  const top = hovered?.getBoundingClientRect().top ?? 0;
  redraw();
  if (hovered?.isConnected) scrollBy(0, hovered.getBoundingClientRect().top - top);
}

export function describeFocus(): Place['focus'] {
  const element = document.activeElement;
  if (!element || element === document.body) return undefined;
  const section = element.closest('section');
  const rows = section ? selectAll(section, ROW) : [];
  const at = rows.findIndex((row) => row.contains(element));
  const heirs = at < 0 ? [] : [...rows.slice(at), ...rows.slice(0, at).reverse()];
  const name = element.getAttribute('name');
  return {
    keys: [...heirs, section].map((each) => each?.dataset.key),
    selector: name ? `[name=${CSS.escape(name)}]` : element.localName,
  };
}

/** A page that does not have the focus must not take it from the note that is being typed in. */
export function restoreFocus({ focus }: Place): void {
  if (!focus || !document.hasFocus() || document.activeElement !== document.body) return;
  const byKey = new Map(selectAll(document, '[data-key]').map((each) => [each.dataset.key, each]));
  const heir = focus.keys.map((key) => byKey.get(key)).find(Boolean) ?? document.body;
  findControl(heir, focus.selector)?.focus({ preventScroll: true });
}

export function moveByArrow(event: KeyboardEvent): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const rows = selectAll(document, ROW);
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  if (!step || at < 0) return;
  event.preventDefault();
  const [next, focus] = [rows[at + step], describeFocus()];
  if (next && focus) findControl(next, focus.selector)?.focus();
}

const findControl = (parent: Element, selector: string): HTMLElement | undefined =>
  selectAll(parent, selector)[0] ?? selectAll(parent, 'h2, a, button, input, [tabindex]')[0];

export const selectAll = (root: ParentNode, selector: string): HTMLElement[] =>
  Array.from(root.querySelectorAll<HTMLElement>(selector));
