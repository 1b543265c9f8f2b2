"""Everything on disk: saves, the folder that holds them, rosters, the library and settings."""
