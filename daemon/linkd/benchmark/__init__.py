"""Times every feature through every interface, in temporary stores and offline."""
