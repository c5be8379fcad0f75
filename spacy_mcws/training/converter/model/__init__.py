"""The model that chooses a Traditional form."""
