"""Proving that nobody chose the deals."""
