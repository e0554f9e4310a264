"""OpenSpiel's algorithms, set to work on our games."""
