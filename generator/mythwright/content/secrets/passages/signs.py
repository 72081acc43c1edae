"""A padlock or the like at either end of a line or cell: `🔒 He is a vampire`."""

from collections.abc import Iterable, Iterator

from mythwright.content.secrets.labels import LEAD_IN, SecretWords, judge
from mythwright.content.secrets.passages import reach
from mythwright.content.secrets.passages.columns import cells, table_at
from mythwright.content.secrets.passages.cuts import Cut, lines_cut
from mythwright.content.secrets.passages.layout import Code, Layout
from mythwright.content.secrets.passages.lead_ins import LeadIn, passage_after
from mythwright.content.secrets.vocabulary import SIGNS, sign_in


def find(layout: Layout, suspects: Iterable[int], words: SecretWords) -> Iterator[Cut]:
    code, hidden_to = Code(layout), 0
    for line in suspects:
        row, offset = layout.lines[line], layout.line_starts[line]
        if offset < hidden_to or not sign_in(row) or reach.is_title(row):
            continue
        if not (table := table_at(layout, line)):
            found = _lead_in(row[reach.text_start(row) :], words)
            for cut in passage_after(layout, code, line, found) if found else ():
                hidden_to = cut.end
                yield cut
        for start, end in cells(row) if table and line > table.first else ():
            if found := _lead_in(row[start:end], words):
                in_cell = Cut(offset + start, offset + end, found.secret, (0, 0))
                yield lines_cut(layout, line, line + 1, found.secret) if found.is_alone else in_cell


def _lead_in(text: str, words: SecretWords) -> LeadIn | None:
    text = text.strip("*_=[]()\ufe0f \t")
    sign = next((sign for sign in SIGNS if text.startswith(sign) or text.endswith(sign)), "")
    secret = judge(sign, LEAD_IN, words) if sign else None
    return LeadIn(secret, is_alone=text.rstrip(":") == sign.rstrip(":"), is_field=False) if secret else None
