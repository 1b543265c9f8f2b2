"""Roster files: spreadsheets and TOML, read into sheets and written from them."""
