"""The panels that show an encounter. They draw neutral views and know no system."""
