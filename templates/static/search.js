// Search by prefix, whatever the accents, names first.
(() => {
  const { root, segments, load, shardOf, cardAt, showCard } = mythwright;
  const dialog = document.querySelector("dialog.search");
  const [input, status, list, more] = ["input", "[role=status]", "ol", ".search-more"].map((part) => dialog.querySelector(part));
  const PAGE = 10;
  const PLAIN_LETTERS = { ø: "o", æ: "ae", œ: "oe", ß: "ss", ð: "d", þ: "th", ł: "l", đ: "d", ς: "σ" };
  let found = [];
  let latest = 0;
  let settled = Promise.resolve();

  // The same words as site/search.py finds.
  function wordsOf(text) {
    const plain = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").replace(/./g, (letter) => PLAIN_LETTERS[letter] ?? letter);
    const words = plain.replace(/[\u3040-\u30ff\u3400-\u9fff]/g, " $& ").match(/[\p{L}\p{N}]+|[\u3099\u309a]/gu) ?? [];
    return [...new Set(words)];
  }

  function pageAt(codes, at, width) {
    let page = 0;
    for (let digit = at; digit < at + width; digit++) {
      const code = codes.charCodeAt(digit);
      page = page * 86 + code - (code > 92 ? 41 : 40);
    }
    return page;
  }

  // Page → score, for the pages of one segment that have a word beginning so.
  async function scoresOf(segment, prefix) {
    const scores = new Map();
    const directory = await load(`${segment}`);
    if (!directory?.words.length) return scores;
    const first = shardOf(directory.words, prefix);
    let count = shardOf(directory.words, `${prefix}\uffff`) - first + 1;
    // A letter or two could mean much of a large index. The next key will narrow it.
    if (prefix.length < 3) count = Math.min(count, Math.ceil(12 / segments.length));
    const shards = await Promise.all(Array.from({ length: count }, (_, index) => load(`${segment}-w${first + index}`)));
    for (const line of shards.join("!").split("!")) {
      if (!line.startsWith(prefix)) continue;
      const [term, codes] = line.split(" ");
      const [word, nameLength] = term.split("#");
      const score = (nameLength ? 1000 - 10 * nameLength : 1) * (word === prefix ? 2 : 1);
      for (let at = 0; at < codes.length; at += directory.width) {
        const page = pageAt(codes, at, directory.width);
        scores.set(page, Math.max(score, scores.get(page) ?? 0));
      }
    }
    return scores;
  }

  async function matchesIn(segment, words) {
    const each = await Promise.all(words.map((word) => scoresOf(segment, word)));
    const pages = [...each[0].keys()].filter((page) => each.every((scores) => scores.has(page)));
    return pages.map((page) => ({ segment, page, score: each.reduce((sum, scores) => sum + scores.get(page), 0) }));
  }

  async function itemsFrom(start) {
    const cards = await Promise.all(found.slice(start, start + PAGE).map(({ segment, page }) => cardAt(segment, page)));
    return cards.filter(Boolean).map((card) => {
      const item = document.createElement("li");
      item.append(showCard(Object.assign(document.createElement("a"), { href: new URL(card[0], root) }), card));
      return item;
    });
  }

  async function search() {
    const turn = ++latest;
    const words = wordsOf(input.value);
    const matches = words.length ? await Promise.all(segments.map((segment) => matchesIn(segment, words))) : [];
    if (turn !== latest) return;
    found = matches.flat().sort((one, other) => other.score - one.score);
    const items = await itemsFrom(0);
    if (turn !== latest) return;
    list.replaceChildren(...items);
    more.hidden = found.length <= PAGE;
    status.textContent = !words.length ? "" : found.length ? status.dataset.found + found.length : status.dataset.none;
  }

  function open(event) {
    event.preventDefault();
    if (!dialog.open) dialog.showModal();
    input.select();
    segments.forEach((segment) => load(`${segment}`));
  }

  document.querySelector(".search-open").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if ((event.key === "/" && !dialog.open) || (event.key === "k" && (event.ctrlKey || event.metaKey))) open(event);
  });
  input.addEventListener("input", () => (settled = search()));
  more.addEventListener("click", async () => {
    const items = await itemsFrom(list.children.length);
    list.append(...items);
    items[0]?.firstChild.focus();
    more.hidden = found.length <= list.children.length;
  });
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      dialog.close();
    } else if (step || (event.key === "Enter" && event.target === input && !event.isComposing)) {
      event.preventDefault();
      await settled;
      const stops = [input, ...list.querySelectorAll("a")];
      if (step) stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
      else stops[1]?.click();
    }
  });
})();
