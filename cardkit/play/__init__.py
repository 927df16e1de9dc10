"""What comes after the deal: hidden hands."""
