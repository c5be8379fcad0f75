"""The spaCy layer: tokenizer, normalizer, components and registered functions."""
