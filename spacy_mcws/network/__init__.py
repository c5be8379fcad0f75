"""The network of Chen et al. 2017 and its training step, in plain torch."""
