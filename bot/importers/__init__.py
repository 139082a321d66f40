"""Reading what people type, paste and upload: sheets, rosters and scene files."""
