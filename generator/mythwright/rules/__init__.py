"""The replay: pure, with one module for each chapter of the rules."""
