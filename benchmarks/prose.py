"""Made-up words, names and Markdown, with the word frequencies of real text."""

from collections.abc import Sequence
from itertools import accumulate
from random import Random

VOCABULARY_SIZE = 20_000
ONSETS = [*"bcdfghklmnprstvwyz", "br", "dr", "gl", "kr", "sh", "st", "th", "tr"]
VOWELS = [*"aeiou" * 4, "ae", "ia", "ou"]
ENDINGS = [*[""] * 6, *"dklmnrs", "nd", "th"]
# Words that the syllables can spell, and that YAML or the campaign format would not take as plain text.
RESERVED_WORDS = {"no", "yes", "none", "true", "the", "private", "notes", "gods", "tales", "heroes", "divine"}


def made_up_word(random: Random, syllables: int) -> str:
    return "".join(random.choice(ONSETS) + random.choice(VOWELS) for _ in range(syllables)) + random.choice(ENDINGS)


def made_up_vocabulary(random: Random) -> list[str]:
    """The words, commonest first. As in a real language, the common ones are short."""
    words: dict[str, None] = {}
    while len(words) < VOCABULARY_SIZE:
        syllables = 1 if len(words) < 150 else 2 if len(words) < 2_000 else random.choice((2, 3))
        word = made_up_word(random, syllables)
        if word not in RESERVED_WORDS:
            words[word] = None
    return list(words)


class Prose:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.vocabulary = made_up_vocabulary(random)
        self._zipf_weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY_SIZE + 1)))
        self._name_words = self.vocabulary[150:]
        self._names: set[str] = set()

    def words(self, count: int) -> list[str]:
        return self.random.choices(self.vocabulary, cum_weights=self._zipf_weights, k=count)

    def new_name(self, length: int = 2) -> str:
        """A name that nothing else in the campaign has."""
        while True:
            name = " ".join(self.random.sample(self._name_words, length)).title()
            if name not in self._names:
                self._names.add(name)
                return name

    def phrase(self) -> str:
        return " ".join(self.words(self.random.randint(2, 4))).title()

    def sentence(self) -> str:
        return " ".join(self.words(self.random.randint(7, 14))).capitalize() + "."

    def markdown(self, size: int, link_targets: Sequence[str]) -> str:
        """About `size` bytes of paragraphs, headings and lists, with one link to each target."""
        links = [self._link(target) for target in link_targets]
        remaining = size - sum(len(link) + 1 for link in links)
        blocks: list[list[list[str]]] = []
        while remaining > 100 or not blocks:
            block = self._list() if len(blocks) % 6 == 2 else self._paragraph()
            blocks.append(block)
            remaining -= sum(len(word) + 1 for sentence in block for word in sentence)
        sentences = [sentence for block in blocks for sentence in block]
        for link in links:
            sentence = self.random.choice(sentences)
            sentence.insert(self.random.randrange(2, len(sentence)), link)
        parts = []
        for position, block in enumerate(blocks):
            if position % 3 == 1:
                parts.append(f"## {self.phrase()}")
            separator = "\n" if block[0][0] == "-" else " "
            parts.append(separator.join(" ".join(sentence) for sentence in block))
        return "\n\n".join(parts) + "\n"

    def _link(self, target: str) -> str:
        return f"[[{target}|{' '.join(self.words(2))}]]" if self.random.random() < 0.2 else f"[[{target}]]"

    def _list(self) -> list[list[str]]:
        return [["-", *self.words(self.random.randint(3, 7))] for _ in range(self.random.randint(3, 4))]

    def _paragraph(self) -> list[list[str]]:
        sentences = [self.sentence().split() for _ in range(self.random.randint(3, 5))]
        for sentence in sentences:
            if self.random.random() < 0.4:
                sentence[self.random.randint(1, 3)] += ","
            if self.random.random() < 0.25:
                marker = self.random.choice(("*", "**"))
                sentence[4] = f"{marker}{sentence[4]}{marker}"
        return sentences
