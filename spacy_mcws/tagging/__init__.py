"""Sentences, tags, entities and keywords, without spaCy or torch."""
