"""One module per outside format, each yielding a Tracking."""
