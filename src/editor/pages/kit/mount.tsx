import { createContext, render, type FunctionComponent } from 'preact';
import { Hold } from './hold';
import { describeFocus, keepHovered, moveByArrow, restoreFocus, type Place } from './place';
import type { HostMessage, PageMessage, Redirect, Request } from './protocol';

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): Place | undefined;
  setState(state: Place): void;
};

export interface PageHost {
  /**
   * Sends a request, and gives its command's result once the model that follows it has come. The
   * item with this key counts as running until then.
   */
  run: (request: Request, item?: string) => Promise<unknown>;
  /** Asks for the model of another query, which is drawn as soon as it comes. */
  ask: (query: object) => void;
  /** Asks for the model again. It is drawn like any other read's, so a hold may keep it back. */
  renew: () => void;
  running: string[];
  hold: Pick<Hold, 'pin' | 'release'>;
  place: Readonly<Place>;
  /** Stores a value in the place, where it outlasts a reload. */
  keep: (name: string, value: unknown) => void;
}

/** Every view is drawn inside a host, so the default is never used. */
export const Host = createContext({} as PageHost);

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
  const keep = (name: string, value: unknown): void =>
    save({ kept: { ...place.kept, [name]: value } });
  const running = new Map<number, string>();
  const awaited = new Map<number, (result: unknown) => void>();
  const hold = new Hold(() => running.size > 0, draw);
  let latest: Model | string = 'Reading…';
  let shown: Model | undefined;
  let ticket = 0;
  let askedAt = -1;

  function run(request: Request, item?: string): Promise<unknown> {
    vscode.postMessage({ ticket: ++ticket, request });
    const result = new Promise((resolve) => awaited.set(ticket, resolve));
    if (item === undefined) return result;
    running.set(ticket, item);
    hold.extend();
    draw();
    return result;
  }

  function ask(query: object): void {
    save({ query });
    vscode.postMessage({ ticket: (askedAt = ++ticket), query });
  }

  function renew(): void {
    vscode.postMessage({ ticket: ++ticket, query: place.query });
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
      <Host value={{ run, ask, renew, running: [...running.values()], hold, place, keep }}>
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

  function receive(data: HostMessage<Model>): void {
    for (const { ticket: answered, result } of data.replies) {
      if (running.delete(answered)) hold.extend();
      awaited.get(answered)?.(result);
      awaited.delete(answered);
    }
    latest = data.answer;
    // A sentence takes the view's place, so the view could no longer release a hold that it pinned.
    if (typeof latest === 'string') hold.release();
    else if (data.replies.some((reply) => reply.ticket === askedAt)) hold.end();
    else draw();
  }

  addEventListener('message', ({ data }: MessageEvent<HostMessage<Model> | Redirect>) =>
    'query' in data ? ask(data.query) : receive(data),
  );
  addEventListener('focus', () => restoreFocus(place));
  addEventListener('focusin', () => save({ focus: describeFocus() }));
  addEventListener('scroll', () => save({ scroll: scrollY }));
  draw();
  renew();
}
