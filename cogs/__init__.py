"""The commands and component handlers. Each module or package here but `shared` is an extension."""
