"""Football: tracking data -> events -> commentary."""
