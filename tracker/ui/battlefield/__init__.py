"""The field: its panel, its map and setting it up."""
