"""Preparing data and training. Needs the extra `train`."""
