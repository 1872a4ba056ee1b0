import { connect, type Socket } from 'node:net';

/** One connection through a relay. */
export class Link {
  private readonly server: Socket;
  private dropping = false;

  constructor(
    private readonly client: Socket,
    serverPort: number,
    private readonly onCut: () => void,
  ) {
    this.server = connect(serverPort, '127.0.0.1');
    this.forward(client, this.server);
    this.forward(this.server, client);
  }

  /** From now on, neither end hears anything of the other, not even that it has closed. */
  drop(): void {
    this.dropping = true;
  }

  stallAnswers(): void {
    this.server.pause();
  }

  resumeAnswers(): void {
    this.server.resume();
  }

  cut(): void {
    this.client.destroy();
    this.server.destroy();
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
