/** The items by falling worth, which is worked out once for each. Equals keep their order. */
export function bestFirst<Item>(items: readonly Item[], worthOf: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, value: worthOf(item) }))
    .sort((a, b) => b.value - a.value)
    .map(({ item }) => item);
}
