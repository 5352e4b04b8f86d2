// A model's server on loopback that decides nothing: it holds each request until a test answers.
import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Api, Json } from './apis';

export interface Request {
  /** All the text that the client sent: its instructions, its tools and the conversation. */
  everything: string;
  /** The text that has come since the model last spoke: a prompt or a result, and hooks' context. */
  news: string;
  answer(events: Json[]): void;
}

function joinStrings(value: unknown) {
  const strings: string[] = [];
  JSON.stringify(value, (_, each) => {
    if (typeof each === 'string') strings.push(each);
    return each;
  });
  return strings.join('\n');
}

function formatEvent(event: Json) {
  const name = event.type ? `event: ${event.type}\n` : '';
  return `${name}data: ${JSON.stringify(event)}\n\n`;
}

export class Model {
  private readonly held = new Set<Request>();
  private readonly events = new EventEmitter();
  private readonly server = createServer((request, response) => this.hold(request, response));
  private ending: string | undefined;

  constructor(readonly api: Api) {}

  async listen() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Waits for the request whose news has this mark, which tells an agent's from its sub-agent's. */
  async take(mark: string): Promise<Request> {
    while (this.ending === undefined) {
      const request = [...this.held].find(({ news }) => news.includes(mark));
      if (request && this.held.delete(request)) return request;
      await once(this.events, 'change');
    }
    throw new Error(this.ending);
  }

  /** Makes every `take` fail with this reason, so that no test waits for a client that has gone. */
  close(reason: string) {
    this.ending = reason;
    this.events.emit('change');
    this.server.close().closeAllConnections();
  }

  private async hold(request: IncomingMessage, response: ServerResponse) {
    if (!request.url.includes(this.api.route)) return void response.writeHead(404).end();
    const body = (await json(request)) as Json;
    const history = body[this.api.history] as Json[];
    this.held.add({
      everything: joinStrings(body),
      news: joinStrings(history.slice(history.findLastIndex(this.api.isFromModel) + 1)),
      answer: (events) =>
        response
          .writeHead(200, { 'content-type': 'text/event-stream' })
          .end(events.map(formatEvent).join('')),
    });
    this.events.emit('change');
  }
}
