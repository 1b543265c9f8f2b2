"""The parts of sheets and panels that every system shows in the same way."""
