"""Training the tagger: zh_core_web_md and gold names teach BERT, which teaches a Bi-LSTM."""
