import { InputError, ModelError } from '../../errors.js';
import { withoutCredentials } from '../secrets.js';
import { type Address, parseAddress } from './address.js';
import { type HostedName, PROVIDERS, parseHostedName } from './providers.js';

/** Where a hosted model is served, and how to be let in. */
export interface Endpoint {
  baseUrl: string;
  query: Record<string, string>;
  headers: Record<string, string>;
  key: string | undefined;
  /** A sentence for when the key is refused. */
  keyAdvice: string;
}

const COMPAT_KEY = 'COMPAT_API_KEY';

/** `others` are the names of the run's other models. */
export function findEndpoint(name: string, { provider, id, url }: HostedName, others: readonly string[]): Endpoint {
  const shown = withoutCredentials(name);
  if (provider === 'compat') {
    if (!id || !url) throw new InputError(`"${shown}" is incomplete. Write compat:<name>@http://localhost:8000/v1.`);
    const address = parseAddress(url, shown);
    return endpointAt(address, compatKeyVariables(address.url, others));
  }
  if (!id) throw new InputError(`"${shown}" is incomplete. Write ${provider}:<name>.`);

  const { keyVariables, needsKey, urlVariable, url: usualUrl } = PROVIDERS[provider];
  const given = process.env[urlVariable]?.trim();
  const address = parseAddress(given ? (provider === 'ollama' ? ollamaUrl(given) : given) : usualUrl, urlVariable);
  const endpoint = endpointAt(address, keyVariables);
  if (needsKey && !endpoint.key) throw new ModelError(`${shown} needs a key. Set ${keyVariables[0]}.`);
  return endpoint;
}

function endpointAt({ url, headers }: Address, keyVariables: readonly string[]): Endpoint {
  const variable = keyVariables.find((name) => process.env[name]?.trim());
  const key = variable && process.env[variable]!.trim();
  if (key && /[^!-~]/.test(key))
    throw new ModelError(`${variable} holds a space or another character that no key has.`);
  const path = url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '');
  return {
    baseUrl: `${url.origin}${path || '/v1'}`,
    query: Object.fromEntries(url.searchParams),
    headers,
    key,
    keyAdvice: variable ? `Check ${variable}` : `Set ${keyVariables.at(-1)}`,
  };
}

/** With several servers in one run, nothing says whose key the general variable holds, so none of them gets it. */
function compatKeyVariables(url: URL, others: readonly string[]): string[] {
  const own = `${COMPAT_KEY}_${url.host.toUpperCase().replace(/\W/g, '_')}`;
  const isAlone = others.every((name) => {
    const other = parseHostedName(name)?.url;
    return other === undefined || parseAddress(other, withoutCredentials(name)).url.host === url.host;
  });
  return isAlone ? [own, COMPAT_KEY] : [own];
}

/** Ollama's own variable may leave out the scheme and the port. */
function ollamaUrl(host: string): string {
  return host.includes('://') ? host : `http://${host}${/:\d+(\/|$)/.test(host) ? '' : ':11434'}`;
}
