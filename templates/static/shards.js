// Loads the pieces of the search index. They are scripts, since a page opened from disk may not fetch.
// site/search.py writes them.
const mythwright = (() => {
  const root = new URL("..", document.currentScript.src);
  const segments = [...Array(Number(document.currentScript.dataset.segments)).keys()];
  const loading = new Map();
  const waiting = new Map();

  function load(name) {
    if (!loading.has(name)) {
      loading.set(name, new Promise((resolve) => {
        waiting.set(name, resolve);
        const script = document.createElement("script");
        script.src = new URL(`search/${name}.js`, root);
        script.onerror = () => {
          loading.delete(name);
          resolve(null);
        };
        document.head.append(script);
      }));
    }
    return loading.get(name);
  }

  // Which of the sorted shards holds a key, given the first key of each.
  const shardOf = (firsts, key) => Math.max(firsts.findLastIndex((first) => first <= key), 0);

  function crc32(text) {
    let crc = -1;
    for (const letter of text) {
      crc ^= letter.charCodeAt(0);
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc >>> 0;
  }

  // A card is [address, name, kind, excerpt].
  async function cardAt(segment, page) {
    const { cardsInShard } = await load(`${segment}`);
    return (await load(`${segment}-c${Math.floor(page / cardsInShard)}`))?.[page % cardsInShard];
  }

  async function cardOf(address) {
    const segment = crc32(address) % segments.length;
    const directory = await load(`${segment}`);
    if (!directory?.cards.length) return undefined;
    return (await load(`${segment}-c${shardOf(directory.cards, address)}`))?.find((card) => card[0] === address);
  }

  function showCard(holder, [, name, kind, excerpt]) {
    const parts = [["b", name], ["small", kind], ["span", excerpt]];
    holder.replaceChildren(...parts.map(([tag, textContent]) => Object.assign(document.createElement(tag), { textContent })));
    return holder;
  }

  return { root, segments, load, shardOf, cardAt, cardOf, showCard, receive: (name, data) => waiting.get(name)(data) };
})();
