"""The properties of the library."""
