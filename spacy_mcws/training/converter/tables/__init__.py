"""The tables beside the model: forms, regional words and the topic."""
