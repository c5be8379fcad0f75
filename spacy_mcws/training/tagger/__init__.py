"""Training the tagger: marked text and zh_core_web_md teach BERT, which teaches a Bi-LSTM."""
