"""The parts of the home screen: its lists of campaigns and encounters, and the ways into them."""
