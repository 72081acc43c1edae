# The campaign's settings. Every other file in this folder is a page.
format: 1
title: The First Thaw
summary: A world that has only just begun to melt.
text: |
  Everything was ice until [[Kindle]] got bored. Begin with [[The First Drip]].

# Where the site is published. It turns on the feed and the sitemap.
# url: https://example.github.io/my-world/

# House rules. `mythwright rules` lists what can be turned off, or down to a warning.
# rules:
#   stale-aspect: off
