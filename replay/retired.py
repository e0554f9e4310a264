"""Released names that the engine has no use for. Only `old_names.txt` leads here."""

BLACK_AND_WHITE_HALF = 4
