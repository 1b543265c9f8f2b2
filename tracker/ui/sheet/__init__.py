"""Showing, editing and handing out a sheet."""
