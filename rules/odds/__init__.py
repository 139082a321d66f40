"""How a chase is likely to go if everyone takes their default from here on."""
