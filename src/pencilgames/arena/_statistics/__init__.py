"""From records to standings, ratings and verdicts."""
