"""What is recognised by learning. Training and commentary share these features."""
