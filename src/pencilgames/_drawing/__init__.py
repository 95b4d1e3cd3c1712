"""A board as plain data, and the same board as text and as a picture."""
