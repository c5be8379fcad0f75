"""Scoring a segmentation against gold."""
