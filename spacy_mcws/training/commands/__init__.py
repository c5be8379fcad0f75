"""The commands of the spaCy project: `python -m spacy_mcws.training --help`."""
