"""The published chronicle: page models, atlas, search index and the output folder."""
