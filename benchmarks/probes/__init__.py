"""Scripts that run on the release as on this checkout, and so use only released names."""
