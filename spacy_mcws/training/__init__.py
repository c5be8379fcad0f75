"""All that only builds a model. Needs the extra `train`."""
