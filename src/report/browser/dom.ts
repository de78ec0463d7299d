export type Child = Node | string | false | undefined;

/** Makes an element. A string child becomes a text node, so nothing from a document is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function button(kind: string, onPress: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element('button', { type: 'button', class: kind }, ...children);
  made.addEventListener('click', onPress);
  return made;
}

/** An option's value is its index. */
export function menu(label: string, names: readonly string[]): { field: HTMLElement; select: HTMLSelectElement } {
  const select = element('select', { 'aria-label': label });
  for (const [index, name] of names.entries()) select.append(element('option', { value: String(index) }, name));
  return { field: element('label', { class: 'field' }, element('span', {}, label), select), select };
}

export function number(value: number): string {
  return value.toLocaleString('en');
}
