"""Messages, components and forms, none of which holds state."""
