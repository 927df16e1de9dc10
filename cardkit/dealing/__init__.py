"""Turns a blueprint and a seed into batches of deals."""
