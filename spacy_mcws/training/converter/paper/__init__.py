"""The models of Pranav A et al. (2019)."""
