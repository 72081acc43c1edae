# An entry can be plain YAML too, with its prose under `text`.
in: Smoking Hollow
trait: Always Room for One More
skills:
  integrity: 2
  culture: 1
text: |
  Forty people and one blanket. They take turns at being in the middle.
