"""What training reads: corpora, raw text, dictionaries, labels, and their terms."""
