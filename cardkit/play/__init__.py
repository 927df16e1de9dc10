"""What comes after the deal: moves, what each seat saw of them, and the worlds that fit."""
