"""States and steps as text, JSON and Markdown, for any interface to show."""
