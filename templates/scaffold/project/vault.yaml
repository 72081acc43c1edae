# Mythwright's settings for this vault.
format: 1
# title: The name of your world

# With this line every page is a note, whatever its folder or its keys. Take it away to have the game's rules
# checked in folders called gods, regions, tales and so on. `mythwright check` then says what they need.
rules: none

# Front-matter keys that readers may see. Mythwright hides those that it does not know.
# show:
#   - status

# More folders to keep from the players. Those called GM, DM, Secrets, Private or Spoilers already are.
# secret:
#   folders:
#     - Plots
