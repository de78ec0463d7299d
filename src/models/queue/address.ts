import { unescape as decode } from 'node:querystring';
import { z } from 'zod';
import { InputError } from '../../errors.js';
import { expandVariables, HIDDEN } from '../secrets.js';

/** Everything up to the last `@` is the login, so a password needs no escaping. */
const ADDRESS = /^(?:redis|valkey)(s?):\/\/(?:(.*)@)?([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?(?:\/(\d*))?$/is;
const VARIABLE = /^\$\{\w+\}$/;
const DEFAULT_PORT = 6379;
// It never repeats the value, which may hold a password in any place.
const EXPECTED = 'expected redis://[[user]:password@]host[:port][/database], or rediss:// for TLS';

/** Overrules a queue that a file of flags or a resumed run names. */
export const NO_QUEUE = 'none';

export const queueOption = z
  .string(EXPECTED)
  .trim()
  .refine((text) => text === NO_QUEUE || VARIABLE.test(text) || ADDRESS.test(text), EXPECTED);

export interface QueueAddress {
  /** For messages: without the login. */
  shown: string;
  host: string;
  port: number;
  db: number;
  hasTls: boolean;
  username: string;
  password: string;
}

export function parseQueueAddress(text: string): QueueAddress {
  const expanded = expandVariables(text, '--queue');
  const [, tls, login = '', host, port = DEFAULT_PORT, db = 0] = ADDRESS.exec(expanded) ?? [];
  if (host === undefined || Number(port) > 65_535) throw new InputError(`--queue: ${EXPECTED}`);
  // As for redis-cli, a login without a colon is a password.
  const colon = login.indexOf(':');
  return {
    shown: expanded.replace(/\/\/.*@/s, '//'),
    host: host.replace(/[[\]]/g, ''),
    port: Number(port),
    db: Number(db),
    hasTls: tls !== '',
    username: decode(login.slice(0, Math.max(0, colon))),
    password: decode(login.slice(colon + 1)),
  };
}

/** The address as the store keeps it. A password that is the name of a variable may stay. */
export function storedQueue(text: string): string {
  return text.replace(/\/\/(.*)@/s, (whole, login: string) =>
    VARIABLE.test(login.slice(login.indexOf(':') + 1)) ? whole : `//${HIDDEN}@`,
  );
}
