"""The Discord client, the path that every action takes, storage, reminders and display."""
