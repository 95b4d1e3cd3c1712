"""The operating system: processes, pipes, files, locks, and running a user's code."""
