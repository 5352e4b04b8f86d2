// The model's side of one turn. A test calls tools through it, and gets what the model would read.
import { randomUUID } from 'node:crypto';
import type { Call, Json } from './apis';
import type { Client } from './client';
import type { Model, Request } from './model';

const makeId = () => `call_${randomUUID().replaceAll('-', '')}`;
export const makePrompt = () => `Carry on with job ${randomUUID()}.`;

export class Agent {
  private request: Request;

  constructor(
    private readonly client: Client,
    private readonly model: Model,
    /** The request that began the turn. */
    readonly opening: Request,
    private readonly server: string,
  ) {
    this.request = opening;
  }

  read = (file: string) => this.call(this.client.read(file));
  write = (file: string, text: string) => this.call(this.client.write(file, text));
  edit = (file: string, from: string, to: string) => this.call(this.client.edit(file, from, to));
  shell = (command: string) => this.call(this.client.shell(command));

  /** Calls one of the tools of Freshlist's server. */
  async ask(tool: string, input: Json = {}) {
    const lookUp = this.client.lookUp?.(this.server, tool);
    if (lookUp) await this.call(lookUp);
    return this.call(this.client.ask(this.server, tool, input));
  }

  /** Starts a sub-agent, plays its part with `work`, and waits for it to report. */
  async delegate<T>(work: (subAgent: Agent) => Promise<T>): Promise<T> {
    const { start, join, report } = this.client.subAgent;
    const prompt = makePrompt();
    const id = this.send(start(prompt));
    const subAgent = new Agent(this.client, this.model, await this.model.take(prompt), this.server);
    try {
      return await work(subAgent);
    } finally {
      if (report) subAgent.send(report);
      else subAgent.stop();
      this.request = await this.model.take(id);
      if (join) await this.call(join);
    }
  }

  stop(answer = 'That is all.') {
    this.request.answer(this.model.api.say(makeId(), answer));
  }

  private send(call: Call) {
    const id = makeId();
    this.request.answer(this.model.api.call(id, call));
    return id;
  }

  private async call(call: Call) {
    this.request = await this.model.take(this.send(call));
    return this.request.news;
  }
}
