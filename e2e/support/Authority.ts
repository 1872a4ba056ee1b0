import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cleanup } from './Cleanup';
import { temporaryDirectory } from './machine';

/** The paths of a certificate, followed by its intermediate, and of its key. */
export interface Pair {
  certificate: string;
  key: string;
}

/** The commands that write each common kind of key file. */
const KEYS = {
  'PKCS#8 EC': ['genpkey', '-algorithm', 'EC', '-pkeyopt', 'ec_paramgen_curve:P-256'],
  'PKCS#8 RSA': ['genpkey', '-algorithm', 'RSA'],
  'PKCS#1 RSA': ['genrsa', '-traditional'],
  'SEC 1 EC': ['ecparam', '-genkey', '-name', 'secp384r1'],
  encrypted: ['genpkey', '-algorithm', 'EC', '-pkeyopt', 'ec_paramgen_curve:P-256', '-aes256', '-pass', 'pass:secret'],
};

interface Request {
  /** As in a subjectAltName. */
  names?: string;
  /** With 0, it has expired. */
  days?: number;
  key?: keyof typeof KEYS;
}

/** A private certificate authority with a root and an intermediate, made by openssl. */
export class Authority {
  /** The root's certificate. */
  readonly file: string;

  private readonly folder: string;
  private issued = 0;

  constructor(cleanup: Cleanup) {
    this.folder = temporaryDirectory(cleanup);
    const authority = 'basicConstraints=critical,CA:true';
    this.file = this.sign('root', ['-signkey', 'root.key'], authority, {}).certificate;
    this.sign('intermediate', ['-CA', 'root.pem', '-CAkey', 'root.key'], authority, {});
  }

  issue(request: Request = {}): Pair {
    const signer = ['-CA', 'intermediate.pem', '-CAkey', 'intermediate.key'];
    const pair = this.sign(
      `server-${this.issued}`,
      signer,
      `subjectAltName=${request.names ?? 'IP:127.0.0.1'}`,
      request,
    );
    appendFileSync(pair.certificate, readFileSync(join(this.folder, 'intermediate.pem')));
    return pair;
  }

  private sign(name: string, signer: string[], extension: string, { days = 2, key = 'PKCS#8 EC' }: Request): Pair {
    const pair = { certificate: join(this.folder, `${name}.pem`), key: join(this.folder, `${name}.key`) };
    writeFileSync(pair.key, this.openssl(...KEYS[key]));
    writeFileSync(join(this.folder, 'extension'), extension);
    this.openssl('req', '-new', '-key', pair.key, '-passin', 'pass:secret', '-subj', `/CN=${name}`, '-out', 'request');
    const terms = ['-days', String(days), '-set_serial', String(++this.issued), '-extfile', 'extension'];
    this.openssl('x509', '-req', '-in', 'request', ...signer, ...terms, '-out', pair.certificate);
    return pair;
  }

  private openssl(...args: string[]): Buffer {
    return execFileSync('openssl', args, { cwd: this.folder, stdio: 'pipe' });
  }
}
