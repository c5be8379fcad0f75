"""Multi-criteria Chinese word segmentation for spaCy."""
