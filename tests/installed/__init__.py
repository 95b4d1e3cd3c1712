"""Tests of the installed wheel, which the `installed` task runs."""
