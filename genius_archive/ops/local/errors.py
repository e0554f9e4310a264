class LaunchError(Exception):
    """Something the person at the terminal can put right. Shown without a traceback."""
