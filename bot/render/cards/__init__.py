"""The card and the private screens, made from views."""
