import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type ClientHttp2Stream, connect } from 'node:http2';
import { createConnection, type Socket } from 'node:net';
import type { Cleanup } from './Cleanup';
import type { Server } from './Server';

const HEADER_BYTES = 5;

/** A length-delimited protobuf field, of fewer than 128 bytes. */
function field(number: number, ...parts: (string | Buffer)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.of((number << 3) | 2, content.length), content]);
}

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
  read(): Buffer[] {
    const messages: Buffer[] = [];
    let rest = Buffer.alloc(0);
    this.stream.on('data', (bytes: Buffer) => {
      rest = Buffer.concat([rest, bytes]);
      while (rest.length >= HEADER_BYTES && rest.length >= HEADER_BYTES + rest.readUInt32BE(1)) {
        const end = HEADER_BYTES + rest.readUInt32BE(1);
        messages.push(rest.subarray(HEADER_BYTES, end));
        rest = rest.subarray(end);
      }
    });
    return messages;
  }

  /** As the death of its process would: the socket closes with no word in HTTP/2 or gRPC. */
  kill(): void {
    clearInterval(this.heartbeats);
    this.socket.destroy();
  }

  private send(message: Buffer): void {
    this.stream.write(Buffer.concat([Buffer.of(0, 0, 0, 0, message.length), message]));
  }
}
