"""Problems and facts as text, JSON and annotations."""
