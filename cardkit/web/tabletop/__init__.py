"""The Table screen, on which any deal is played on by hand."""
