"""The live preview behind `mythwright serve`."""
