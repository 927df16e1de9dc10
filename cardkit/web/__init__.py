"""The page. `answering.answer` does all of its work, behind a local server or inside a browser."""
