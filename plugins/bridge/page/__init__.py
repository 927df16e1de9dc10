"""Bridge on the page: the screen for sets of boards, and the questions on leads and contracts."""
