const VARINT = 0;
const LENGTH_DELIMITED = 2;

function varint(value: number): Buffer {
  return value < 128
    ? Buffer.of(value)
    : Buffer.concat([Buffer.of(128 | (value % 128)), varint(Math.floor(value / 128))]);
}

/** A length-delimited field. */
export function field(number: number, ...parts: (string | Buffer)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([varint((number << 3) | LENGTH_DELIMITED), varint(content.length), content]);
}

export function numberField(number: number, value: number): Buffer {
  return Buffer.concat([varint((number << 3) | VARINT), varint(value)]);
}

/** A message's fields, of which it decodes the whole numbers and the length-delimited ones. */
export class Fields {
  private readonly numbers = new Map<number, number>();
  private readonly contents: [number, Buffer][] = [];

  constructor(message: Buffer) {
    let at = 0;
    const next = (): number => {
      const byte = message.readUInt8(at++);
      return byte < 128 ? byte : byte - 128 + 128 * next();
    };
    while (at < message.length) {
      const tag = next();
      if (tag % 8 === VARINT) {
        this.numbers.set(tag >> 3, next());
      } else {
        const length = tag % 8 === LENGTH_DELIMITED ? next() : tag % 8 === 1 ? 8 : 4;
        this.contents.push([tag >> 3, message.subarray(at, (at += length))]);
      }
    }
  }

  number(number: number): number {
    return this.numbers.get(number) ?? 0;
  }

  all(number: number): Buffer[] {
    return this.contents.filter(([own]) => own === number).map(([, content]) => content);
  }

  text(number: number): string {
    return this.all(number).join('');
  }
}
