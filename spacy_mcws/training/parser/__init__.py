"""Training the parser, on the trees of a BERT that learned from a spaCy pipeline."""
