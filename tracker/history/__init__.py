"""The tree of everything that has been played, and the records that grow it or move within it."""
