"""Parameters, and how the value of each kind is typed, written back and completed."""
