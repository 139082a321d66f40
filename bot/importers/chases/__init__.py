"""Reading a chase as a book or a blog prints it, or as a GM types it."""
