// Reads HTML into a plain tree. The build uses it for a game's page, and the shim for `innerHTML`.

/**
 * @typedef {{ tag: string, attributes: Record<string, string>, children: Tree[], at?: number }} Tag
 *   `at` is where its content starts in the text
 * @typedef {Tag | string} Tree
 */

export const VOID_TAGS = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const RAW_TAGS = /^(script|style|textarea|title|noscript)$/;
/** The open tags that each tag closes. @type {Record<string, RegExp | undefined>} */
const CLOSES = {
  ...Object.fromEntries('p div ul ol table h1 h2 h3 h4 form'.split(' ').map((tag) => [tag, /^p$/])),
  ...{ li: /^li$/, option: /^option$/, td: /^t[dh]$/, th: /^t[dh]$/, tr: /^t[dhr]$/ },
  ...{ dt: /^d[td]$/, dd: /^d[td]$/, body: /^head$/ },
};
/** @type {Record<string, string | undefined>} */
const ENTITIES = {
  ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\xa0', copy: '©', times: '×' },
  ...{ larr: '←', uarr: '↑', rarr: '→', darr: '↓', hearts: '♥', mdash: '—', ndash: '–' },
  ...{ hellip: '…', middot: '·', bull: '•', deg: '°', laquo: '«', raquo: '»', rsquo: '’' },
  ...{ spades: '♠', clubs: '♣', diams: '♦', star: '☆', starf: '★', check: '✓', eacute: 'é' },
};

const decode = (/** @type {string} */ text) =>
  text.replace(/&(?:#x([\da-f]{1,5});?|#(\d{1,6});?|(\w+);)/gi, (whole, hex, decimal, name) => {
    if (!name) return String.fromCodePoint(hex ? parseInt(hex, 16) : Number(decimal));
    return Object.hasOwn(ENTITIES, name) ? String(ENTITIES[name]) : whole;
  });

/**
 * @param {string} html
 * @returns {Tree[]}
 */
export function parseHtml(html) {
  const token =
    /<!--[^]*?(?:-->|$)|<[!?][^>]*>|<(\/?)([a-z][^\s/>]*)((?:"[^"]*"|'[^']*'|[^>])*)>/gi;
  /** @type {Tag[]} */
  const open = [{ tag: '', attributes: {}, children: [] }];
  const top = () => open[open.length - 1];
  for (let at = 0; at < html.length;) {
    token.lastIndex = at;
    const match = token.exec(html);
    const text = html.slice(at, match?.index);
    if (text) top().children.push(decode(text));
    if (!match) break;
    at = token.lastIndex;
    const tag = match[2]?.toLowerCase();
    if (!tag) continue;
    if (match[1]) {
      const depth = open.map((element) => element.tag).lastIndexOf(tag);
      if (depth > 0) open.length = depth;
      continue;
    }
    while (Object.hasOwn(CLOSES, tag) && CLOSES[tag]?.test(top().tag)) open.pop();
    if (tag === 'tr' && top().tag === 'table') {
      const body = { tag: 'tbody', attributes: {}, children: [] };
      top().children.push(body);
      open.push(body);
    }
    /** @type {Tag} */
    const element = { tag, attributes: {}, children: [], at };
    for (const found of match[3].matchAll(/([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g)) {
      element.attributes[found[1]] = decode(found[2] ?? found[3] ?? found[4] ?? '');
    }
    top().children.push(element);
    if (RAW_TAGS.test(tag)) {
      const size = html.slice(at).search(new RegExp(`</${tag}|$`, 'i'));
      element.children.push(html.slice(at, (at += size)));
    }
    const inSvg = tag === 'svg' || open.some((outer) => outer.tag === 'svg');
    if (!VOID_TAGS.test(tag) && !(inSvg && match[3].endsWith('/'))) open.push(element);
  }
  return open[0].children;
}
