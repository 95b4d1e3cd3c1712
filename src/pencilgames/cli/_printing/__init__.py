"""What the commands print: boards, results, reviews and progress."""
