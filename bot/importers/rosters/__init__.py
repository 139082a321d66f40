"""Guard rosters and game times as people write them: in a spreadsheet, a form or a command."""
