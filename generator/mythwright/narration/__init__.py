"""Events and changed facts as sentences, for the site and for the terminal."""
