import { createContext, render, type FunctionComponent } from 'preact';
import { Hold } from './hold';
import { describeFocus, keepHovered, moveByArrow, restoreFocus, type Place } from './place';
import type { HostMessage, PageMessage, Request } from './protocol';

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): Place | undefined;
  setState(state: Place): void;
};

export const Host = createContext<{
  /** Sends a request. The item with this key counts as running until the request is answered. */
  run: (request: Request, item?: string) => void;
  /** Asks for the model of another query, which is drawn as soon as it comes. */
  ask: (query: object) => void;
  running: string[];
}>({ run: () => undefined, ask: () => undefined, running: [] });

/**
 * Draws a view for each answer. A view lays its rows out from `shown`, which a hold keeps behind `latest`.
 * `selectHeld` gives the part of a model that a hold keeps back, if the view draws the rest from `latest`.
 */
export function mount<Model>(
  View: FunctionComponent<{ shown: Model; latest: Model }>,
  selectHeld: (model: Model) => unknown = (model) => model,
): void {
  const vscode = acquireVsCodeApi();
  const place = vscode.getState() ?? {};
  const save = (change: Place): void => vscode.setState(Object.assign(place, change));
  const running = new Map<number, string>();
  const hold = new Hold(() => running.size > 0, draw);
  let latest: Model | string = 'Reading…';
  let shown: Model | undefined;
  let ticket = 0;
  let askedAt = -1;

  function run(request: Request, item?: string): void {
    vscode.postMessage({ ticket: ++ticket, request });
    if (item === undefined) return;
    running.set(ticket, item);
    hold.extend();
    draw();
  }

  function ask(query: object): void {
    vscode.postMessage({ ticket: (askedAt = ++ticket), query });
  }

  function draw(): void {
    if (typeof latest === 'string') render(<main>{latest}</main>, document.body);
    else drawModel(latest);
  }

  function drawModel(model: Model): void {
    const isFirst = !shown;
    if (!shown || !hold.isActive) shown = model;
    const isCurrent =
      shown === model || JSON.stringify(selectHeld(shown)) === JSON.stringify(selectHeld(model));
    const page = (
      <Host value={{ run, ask, running: [...running.values()] }}>
        <main onKeyDown={moveByArrow}>
          <View shown={shown} latest={model} />
        </main>
        <p class="hold-notice quiet" role="status" hidden={isCurrent}>
          Rows move when you pause
        </p>
      </Host>
    );
    place.focus = describeFocus() ?? place.focus;
    keepHovered(() => render(page, document.body));
    if (isFirst) scrollTo(0, place.scroll ?? 0);
    restoreFocus(place);
  }

  addEventListener('message', ({ data }: MessageEvent<HostMessage<Model>>) => {
    for (const each of data.tickets) if (running.delete(each)) hold.extend();
    latest = data.answer;
    if (data.tickets.includes(askedAt)) hold.end();
    else draw();
  });
  addEventListener('focus', () => restoreFocus(place));
  addEventListener('focusin', () => save({ focus: describeFocus() }));
  addEventListener('scroll', () => save({ scroll: scrollY }));
  draw();
  vscode.postMessage({ ticket });
}
