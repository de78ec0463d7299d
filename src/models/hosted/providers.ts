interface Provider {
  /** The first of these variables that is set holds the key. */
  keyVariables: string[];
  needsKey: boolean;
  urlVariable: string;
  url: string;
}

export const PROVIDERS = {
  openai: {
    keyVariables: ['OPENAI_API_KEY'],
    needsKey: true,
    urlVariable: 'OPENAI_BASE_URL',
    url: 'https://api.openai.com/v1',
  },
  anthropic: {
    keyVariables: ['ANTHROPIC_API_KEY'],
    needsKey: true,
    urlVariable: 'ANTHROPIC_BASE_URL',
    url: 'https://api.anthropic.com/v1',
  },
  google: {
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    needsKey: true,
    urlVariable: 'GOOGLE_BASE_URL',
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
  },
  openrouter: {
    keyVariables: ['OPENROUTER_API_KEY'],
    needsKey: true,
    urlVariable: 'OPENROUTER_BASE_URL',
    url: 'https://openrouter.ai/api/v1',
  },
  ollama: {
    keyVariables: ['OLLAMA_API_KEY'],
    needsKey: false,
    urlVariable: 'OLLAMA_HOST',
    url: 'http://127.0.0.1:11434/v1',
  },
} satisfies Record<string, Provider>;

export interface HostedName {
  provider: keyof typeof PROVIDERS | 'compat';
  id: string;
  /** For `compat:` alone. */
  url?: string;
}

/** Undefined for a name with another prefix. An id may hold `:` and `@` itself. */
export function parseHostedName(name: string): HostedName | undefined {
  const [, provider = '', rest = ''] = /^(\w+):(.*)$/s.exec(name) ?? [];
  if (Object.hasOwn(PROVIDERS, provider)) return { provider: provider as HostedName['provider'], id: rest.trim() };
  if (provider !== 'compat') return undefined;
  const [, id = '', url] = /^(.*?)@((?:https?:\/\/|\$\{).*)$/is.exec(rest) ?? [];
  return { provider, id: id.trim(), url };
}
