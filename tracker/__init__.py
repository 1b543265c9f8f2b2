"""The terminal app and everything else that touches a disk, a clock or a person."""
