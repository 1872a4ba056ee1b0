import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { Cleanup } from './Cleanup';
import { Link } from './Link';

/** A TCP relay on loopback, which misbehaves on demand. */
export class Relay {
  /** How many connections it has let in. */
  accepted = 0;

  private readonly listener = createServer((client) => this.accept(client));
  private readonly links = new Set<Link>();
  private first?: Link;
  private trap?: { text: string; spring: (link: Link) => void };
  private newcomers: 'pass' | 'drop' | 'refuse' = 'pass';

  private constructor(private targetPort: number) {}

  static async open(cleanup: Cleanup, targetPort: number, host = '127.0.0.1', port = 0): Promise<Relay> {
    const relay = new Relay(targetPort);
    await once(relay.listener.listen(port, host), 'listening');
    cleanup.add(() => relay.close());
    return relay;
  }

  get port(): number {
    return (this.listener.address() as AddressInfo).port;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Whether the first connection that it let in is still there. */
  get keepsFirst(): boolean {
    return this.first !== undefined && this.links.has(this.first);
  }

  /** New connections work. Those that were dropped stay dead. */
  pass(): void {
    this.newcomers = 'pass';
  }

  /** Discards every byte without closing anything, on new connections too until `pass`. */
  drop(): void {
    this.newcomers = 'drop';
    this.links.forEach((link) => link.drop());
  }

  /** Stops reading from the server on the present connections. */
  stallAnswers(): void {
    this.links.forEach((link) => link.stallAnswers());
  }

  /** Closes the present connections. */
  cut(): void {
    this.links.forEach((link) => link.cut());
  }

  /** Closes the present connections, and new ones too until `pass`. */
  refuse(): void {
    this.newcomers = 'refuse';
    this.cut();
  }

  /** Where new connections go. */
  retarget(port: number): void {
    this.targetPort = port;
  }

  /** Gives the next connection whose client sends this text. The text gets through, but the answer is stalled. */
  stallAnswerTo(text: string): Promise<Link> {
    return new Promise((spring) => {
      this.trap = { text, spring };
    });
  }

  close(): void {
    this.listener.close();
    this.cut();
  }

  private accept(client: Socket): void {
    if (this.newcomers === 'refuse') {
      client.resetAndDestroy();
      return;
    }
    this.accepted++;
    const link = new Link(client, this.targetPort, () => this.links.delete(link));
    this.links.add(link);
    this.first ??= link;
    client.on('data', (bytes) => {
      if (this.trap && bytes.includes(this.trap.text)) {
        link.stallAnswers();
        this.trap.spring(link);
        this.trap = undefined;
      }
    });
    if (this.newcomers === 'drop') {
      link.drop();
    }
  }
}
