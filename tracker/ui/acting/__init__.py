"""The action menu and the command line, with which the board and the map are played."""
