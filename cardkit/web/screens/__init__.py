"""What the page's buttons do. Each job is a function from a filled-in form to an answer."""
