import { expect } from '@playwright/test';

export interface Reply<T> {
  status: number;
  body: T;
}

type Json = Record<string, unknown>;

/** The path, with every risk of the change accepted, unless it says itself which are. */
export function confirmed(path: string): string {
  return /[?&]confirm=/.test(path) ? path : `${path}${path.includes('?') ? '&' : '?'}confirm=true`;
}

/** A client of the REST API. Paths are those under /api/v1. */
export class Api {
  constructor(
    private readonly url: string,
    private readonly token?: string,
  ) {}

  /** Gives the reply, whatever its status. A dangerous change is questioned, unless the path has `confirm`. */
  async send<T = Json>(method: string, path: string, body?: object): Promise<Reply<T>> {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: {
        ...(this.token !== undefined && { Authorization: `Bearer ${this.token}` }),
        ...(body && { 'Content-Type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, body: (text === '' ? undefined : JSON.parse(text)) as T };
  }

  /** Gives the body, and fails unless the request succeeds. It confirms a dangerous change. */
  async ok<T = Json>(method: string, path: string, body?: object): Promise<T> {
    const reply = await this.send<T>(method, method === 'GET' ? path : confirmed(path), body);
    expect(reply.status, `${method} ${path} gave ${JSON.stringify(reply.body)}`).toBeLessThan(300);
    return reply.body;
  }

  /** The items of every page. */
  async list<T = Json>(path: string, filters: Record<string, string> = {}): Promise<T[]> {
    const query = new URLSearchParams(filters).toString();
    const page = await this.ok<{ items: T[]; nextCursor?: string }>('GET', `${path}?${query}`);
    const rest = page.nextCursor ? await this.list<T>(path, { ...filters, cursor: page.nextCursor }) : [];
    return [...page.items, ...rest];
  }

  /** Gives its secret. */
  async makeToken(request: object): Promise<string> {
    return (await this.ok<{ secret: string }>('POST', '/tokens', request)).secret;
  }

  savePolicy(name: string, policy: object): Promise<Json> {
    return this.ok('PUT', `/policies/${name}`, policy);
  }
}
