// Builds HTML and SVG in which text stays text: only what `el` returns is ever taken as markup.

export class Markup {
  constructor(readonly source: string) {}
}

export type Child = Markup | string | number | false | null | undefined | Child[];

function escape(text: string): string {
  // Control characters make an SVG file invalid.
  return text.replace(/[^\P{Cc}\n\t]/gu, '').replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);
}

function write(child: Child): string {
  if (Array.isArray(child)) return child.map(write).join('');
  if (child instanceof Markup) return child.source;
  return child || child === 0 ? escape(String(child)) : '';
}

/** Numbers in attributes are coordinates, and are rounded. */
export function el(
  tag: string,
  attributes: Record<string, string | number | undefined> = {},
  ...children: Child[]
): Markup {
  const written = Object.entries(attributes).map(([name, value]) => {
    const text = typeof value === 'number' ? String(Math.round(10 * value) / 10) : value;
    return text === undefined ? '' : ` ${name}="${escape(text)}"`;
  });
  return new Markup(`<${tag}${written.join('')}>${write(children)}</${tag}>`);
}

/** A page that has no script and loads nothing. */
export function htmlFile(title: string, style: string, body: Child): string {
  return (
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">` +
    `${el('title', {}, title).source}<style>${style}</style>${write(body)}</html>\n`
  );
}
