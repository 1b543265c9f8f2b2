"""The form of any command, and the dialog that makes camp."""
