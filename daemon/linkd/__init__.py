"""Links the phrases of a cricket report to the balls that they describe."""
