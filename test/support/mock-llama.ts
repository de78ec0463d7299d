import { apiError, type MockRequest, type MockServer, mockServer } from './mock-server.js';
import { countTokens } from './mock-wire.js';

/**
 * A mock with the habits that were seen in llama-server. It answers to any model name with the file that it has loaded,
 * may put a code fence round JSON that a schema constrains, reports cached tokens, refuses a prompt that is longer than
 * one slot's context, has no embeddings unless started with them, and ignores `prompt_logprobs` in silence.
 */
export function mockLlamaServer(reply: (request: MockRequest) => string, context = 2048): Promise<MockServer> {
  return mockServer({
    slots: 4,
    embed: null,
    reply(request) {
      const tokens = countTokens(request.messages.map(({ content }) => content).join(''));
      if (tokens > context) {
        const message = `request (${tokens} tokens) exceeds the available context size (${context} tokens)`;
        return apiError(400, message, 'exceed_context_size_error');
      }
      const text = request.body.response_format ? `\`\`\`json\n${reply(request)}\n\`\`\`` : reply(request);
      return { text, model: 'loaded-Q8_0.gguf', usage: { prompt_tokens_details: { cached_tokens: 24 } } };
    },
  });
}
