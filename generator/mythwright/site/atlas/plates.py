"""The atlas as the rest of the site sees it: `plates` shares out the world, and `draw` makes a map of each share."""

from mythwright.site.atlas.drawing import Drawing, draw
from mythwright.site.atlas.links import plate_url
from mythwright.site.atlas.partition import Plate, plates

__all__ = ["Drawing", "Plate", "draw", "plate_url", "plates"]
