"""Playing with each bot in a process of its own, and the referee outside them all."""
