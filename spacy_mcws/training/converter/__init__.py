"""Building the converter, its regional tables, and the models of Pranav A et al. 2019."""
