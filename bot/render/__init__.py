"""Turning views into what people see: words, cards, pictures and the rulebook."""
