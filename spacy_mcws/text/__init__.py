"""Text rules, lexicons and the decoder: all that both engines share."""
