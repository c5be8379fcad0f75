"""Training the segmenter: embeddings, a teacher and its labels, and the training loop."""
