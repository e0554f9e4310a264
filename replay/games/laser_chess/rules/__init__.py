"""`board` has the squares, the pieces and the beam, and `state` plays a turn."""
