"""One module per command group. Each turns an interaction into an action."""
