"""The compiled engine: the network in 8-bit integers, with no torch."""
