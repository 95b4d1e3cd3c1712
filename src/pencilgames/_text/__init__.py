"""Text that comes from people or goes to them: decoding, reading and showing it."""
