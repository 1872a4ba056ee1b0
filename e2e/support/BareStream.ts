import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type ClientHttp2Stream, connect } from 'node:http2';
import { createConnection, type Socket } from 'node:net';
import type { Cleanup } from './Cleanup';
import { field, Fields, numberField } from './protobuf';
import type { Server } from './Server';

const HEADER_BYTES = 5;

/** The least that passes for an agent: a Hello and heartbeats, on a socket of its own. It reads nothing until told to. */
export class BareStream {
  private readonly socket: Socket;
  private readonly stream: ClientHttp2Stream;
  private readonly heartbeats = setInterval(() => this.send(field(6)), 3000);

  private constructor(server: Server) {
    this.socket = createConnection(server.port, '127.0.0.1');
    const session = connect(server.url, { createConnection: () => this.socket }).on('error', () => undefined);
    this.stream = session.request({
      ':method': 'POST',
      ':path': '/fusebox.v1.ControlPlane/Connect',
      'content-type': 'application/grpc',
      te: 'trailers',
      authorization: `Bearer ${server.agentToken}`,
    });
    this.stream.on('error', () => undefined).on('close', () => clearInterval(this.heartbeats));
  }

  /** Resolves once the server has begun to answer. */
  static async open(cleanup: Cleanup, server: Server, service: string, instance: string): Promise<BareStream> {
    const bare = new BareStream(server);
    cleanup.add(() => bare.kill());
    bare.send(field(1, field(1, service), field(2, instance), field(3, randomUUID())));
    await once(bare.stream, 'response');
    return bare;
  }

  /** Starts to read. The list grows by each message, undecoded. */
  read(onMessage?: (message: Buffer) => void): Buffer[] {
    const messages: Buffer[] = [];
    let rest = Buffer.alloc(0);
    this.stream.on('data', (bytes: Buffer) => {
      rest = Buffer.concat([rest, bytes]);
      while (rest.length >= HEADER_BYTES && rest.length >= HEADER_BYTES + rest.readUInt32BE(1)) {
        const end = HEADER_BYTES + rest.readUInt32BE(1);
        const message = rest.subarray(HEADER_BYTES, end);
        messages.push(message);
        onMessage?.(message);
        rest = rest.subarray(end);
      }
    });
    return messages;
  }

  /** Acknowledges each snapshot, refusing the policies and overrides that hold this text, as an agent too old for them would. */
  refuseWhatHolds(text: string, reason: string): void {
    let policies: Buffer[] = [];
    const refusals = (subject: number, items: Buffer[]) =>
      items
        .filter((item) => item.includes(text))
        .map((item) => field(4, field(subject, new Fields(item).text(1)), field(3, reason)));
    this.read((message) => {
      for (const snapshot of new Fields(message).all(3).map((bytes) => new Fields(bytes))) {
        policies = snapshot.number(7) ? policies : snapshot.all(4);
        const revision = [
          numberField(1, snapshot.number(1)),
          field(2, snapshot.text(2)),
          numberField(5, snapshot.number(6)),
        ];
        this.send(
          field(2, ...revision, field(3, snapshot.text(3)), ...refusals(1, policies), ...refusals(2, snapshot.all(5))),
        );
      }
    });
  }

  /** As the death of its process would: the socket closes with no word in HTTP/2 or gRPC. */
  kill(): void {
    clearInterval(this.heartbeats);
    this.socket.destroy();
  }

  private send(message: Buffer): void {
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32BE(message.length, 1);
    this.stream.write(Buffer.concat([header, message]));
  }
}
