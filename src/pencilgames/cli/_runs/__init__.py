"""What `tournament` and `compare` share. A run is all the games of one such command.

`plan` turns the arguments into a `RunPlan`, and `saved_run` opens the run's file and
saves its games as they end.
"""
