"""From events to words."""
