"""Training the parser, on the trees of a spaCy pipeline."""
