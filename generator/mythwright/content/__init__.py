"""From files to typed entries that know their file and line."""
