in: The Rafters
skills:
  culture: 2
  integrity: 2
  subtlety: 3
  technology: 1
  warfare: 1
  wealth: 0
stress: 2
text: |
  Highpeg hangs from a single branch of [[The Rafters]], forty houses in a row, like coats. Its people are tailors, taught by [[Burr]], and they do not drop things.

  They will let out a shadow for a growing child, or take one in for a widow, and they charge only for the thread.
