"""Rules as data: making and checking definitions, reading books, and playing defined actions."""
