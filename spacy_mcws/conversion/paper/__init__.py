"""The method of Pranav A et al. (2019), "Learn Languages First and Then Convert"."""
