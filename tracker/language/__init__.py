"""The command language: reading a line as a command, completing one, and writing one back."""
