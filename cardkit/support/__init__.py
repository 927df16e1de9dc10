"""Errors, files and words, which every other package needs."""
