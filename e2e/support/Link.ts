import { connect, type Socket } from 'node:net';

/** Up is from the client to the server. */
export type Direction = 'up' | 'down';

/** One connection through a relay. */
export class Link {
  private readonly sources: Record<Direction, Socket>;
  private dropping = false;

  constructor(
    client: Socket,
    serverPort: number,
    private readonly onCut: () => void,
  ) {
    const server = connect(serverPort, '127.0.0.1');
    this.sources = { up: client, down: server };
    this.forward(client, server);
    this.forward(server, client);
  }

  /** From now on, neither end hears anything of the other, not even that it has closed. */
  drop(): void {
    this.dropping = true;
  }

  stall(direction: Direction): void {
    this.sources[direction].pause();
  }

  resume(direction: Direction): void {
    this.sources[direction].resume();
  }

  cut(): void {
    Object.values(this.sources).forEach((socket) => socket.destroy());
    this.onCut();
  }

  private forward(source: Socket, sink: Socket): void {
    source.setNoDelay();
    source.on('data', (bytes) => {
      if (!this.dropping) {
        sink.write(bytes);
      }
    });
    // An error is followed by a close.
    source.on('error', () => undefined);
    source.on('close', () => {
      if (!this.dropping) {
        sink.end(() => this.cut());
      }
    });
  }
}
