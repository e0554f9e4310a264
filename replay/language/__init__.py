"""Puts the game, its faults and the answers about it into English or Korean."""
