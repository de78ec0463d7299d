import { unescape as decode } from 'node:querystring';
import { InputError } from '../../errors.js';
import { expandVariables, withoutCredentials } from '../secrets.js';

export interface Address {
  /** Without user and password. */
  url: URL;
  /** They are in here, if there were any. */
  headers: Record<string, string>;
}

/** Reads a URL that may hold credentials and `${VARIABLES}`. `where` names the setting. */
export function parseAddress(text: string, where: string): Address {
  const expanded = expandVariables(text, where).trim();
  if (!/^https?:\/\//i.test(expanded) || !URL.canParse(expanded)) {
    throw new InputError(`${where}: "${withoutCredentials(text)}" is no URL. Write one like http://localhost:8000/v1.`);
  }
  const url = new URL(expanded);
  const login = decode(`${url.username}:${url.password}`);
  url.username = '';
  url.password = '';
  return { url, headers: login === ':' ? {} : { authorization: `Basic ${Buffer.from(login).toString('base64')}` } };
}
