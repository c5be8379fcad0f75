"""Building the shipped converter from dictionaries and Traditional text."""
