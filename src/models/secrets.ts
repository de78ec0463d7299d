import { InputError } from '../errors.js';

/** Stands where a credential was. */
export const HIDDEN = '<hidden>';

/** A shorter value would be found in ordinary words. */
const MIN_LENGTH = 6;
const NAME = String.raw`(?:[\w-]{0,40}(?:key|token|secret|password|passwd|signature|credentials?|cookie)|auth|sig|pwd|pass)`;
const VALUE = String.raw`(?:"([^"]*)"|'([^']*)'|([^\s"'&;,}@]+))`;

/** In each, the credential is the group that took part. */
const PATTERNS = [
  /:\/\/([^/\s"']+)@/dg,
  /\b(?:Bearer|Basic) +([^\s"']+)/dgi,
  /\bauthorization"? *: *"?(?:[a-z]+ +)?([^\s"']+)/dgi,
  /\bcookie *: *([^"']+)/dgi,
  /[?&]code=([^\s"'&]+)/dg,
  /(?:^|\s)(?:-u|--user) +["']?([^\s"':]+:[^\s"']+)/dg,
  /\b(sk-[\w-]{8,}|AIza[\w-]{30,})/dg,
  new RegExp(String.raw`(?<![\w-])${NAME}["']? *[=:] *${VALUE}`, 'dgi'),
  new RegExp(String.raw`(?<![\w-])--${NAME} +${VALUE}`, 'dgi'),
];

const IS_SECRET_VARIABLE = /(KEY|TOKEN|SECRET|PASSWORD)(_|$)/i;
const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;

/** A URL, header, template or command without the credentials in it. A reference such as `${KEY}` is none. */
export function withoutCredentials(text: string): string {
  // From the right, so that the spans that remain keep their places.
  const hide = (rest: string, pattern: RegExp): string =>
    spansOf(rest, pattern).reduceRight((done, [start, end]) => done.slice(0, start) + HIDDEN + done.slice(end), rest);
  return redactor([])(PATTERNS.reduce(hide, text));
}

/** Removes from a message the environment's keys, and every credential that these settings hold or refer to. */
export function redactor(settings: readonly string[]): (message: string) => string {
  const written = settings.flatMap((text) =>
    PATTERNS.flatMap((pattern) => spansOf(text, pattern).map((span) => text.slice(...span))),
  );
  const referred = settings.flatMap((text) => [...text.matchAll(/\$\{?(\w+)/g)].map(([, name]) => name!));
  const fromEnvironment = Object.entries(process.env)
    .filter(([name, value = '']) => (IS_SECRET_VARIABLE.test(name) ? isKeyLike(value) : referred.includes(name)))
    .map(([, value = '']) => value.trim());
  const secrets = [...written.flatMap((secret) => [secret, secret.split(':').at(-1)!]), ...fromEnvironment]
    .filter((secret) => secret.length >= MIN_LENGTH)
    .sort((a, b) => b.length - a.length);
  return (message) => secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), message);
}

/** Replaces each `${NAME}` with the environment's value. `where` names the setting. */
export function expandVariables(text: string, where: string): string {
  return text.replace(VARIABLE, (_match, name: string) => {
    const value = process.env[name]?.trim();
    if (!value) throw new InputError(`${where} refers to the environment variable ${name}, which is not set.`);
    return value;
  });
}

/** `OPENAI_API_KEY=ollama` is a placeholder, and hiding that word would spoil every message. */
function isKeyLike(value: string): boolean {
  return !/^[a-z]{0,11}$/i.test(value);
}

function spansOf(text: string, pattern: RegExp): [number, number][] {
  return [...text.matchAll(pattern)]
    .map((match) => match.indices!.slice(1).find((span) => span !== undefined)!)
    .filter(([start, end]) => end > start && !/^(\$|\{\{|[^:]*:\$)/.test(text.slice(start, end)));
}
