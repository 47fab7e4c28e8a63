"""What can be recognised by rules. No event depends on a frame later than its own."""
