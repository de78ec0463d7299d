import type { Query, Requests } from '../../src/review/protocol.js';

/** The requests that the review page makes. */
export function clientOf(url: string) {
  async function call<Name extends keyof Requests>(name: Name, input: Requests[Name][0]): Promise<Requests[Name][1]> {
    // The server is in this process. After a stall, it would drop an idle socket just as that is used again.
    const response = await fetch(url.replace('/?', `/api/${name}?`), {
      method: 'POST',
      headers: { connection: 'close' },
      body: JSON.stringify(input),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  const listing = (query: Partial<Query> = {}) =>
    call('listing', { list: '', show: '', result: '', search: '', item: '', page: 1, ...query });
  /** The first item that a search finds, as a change names it. */
  async function find(search: string, list = '') {
    const { query, items } = await listing({ list, search, show: 'All' });
    return { list: query.list, item: items[0].key };
  }
  return {
    ...{ call, listing, find },
    figures: async () => Object.fromEntries((await call('figures', {})).tiles.map((tile) => [tile.label, tile])),
    async edit(named: { list: string; item: string }, parts: object) {
      const from = await call('text', named);
      return call('change', { ...named, action: 'edit', from, to: { ...from, ...parts } });
    },
  };
}
