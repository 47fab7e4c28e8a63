"""The store of matches, crawling through it, and finding the match of a report."""
