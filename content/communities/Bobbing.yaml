in: The Basin
skills:
  culture: 3
  integrity: 1
  subtlety: 2
  technology: 1
  warfare: 0
  wealth: 2
stress: 3
text: |
  Bobbing is two hundred boats that were tied together for one night, some time ago. Its people follow [[Neap]], at a distance, and have a great many songs about setting sail.

  If you fall out with the family next door, you let out a little rope. [[Big Osier]] was born here, on the end of a long one.
