"""Draws a position with its game's own template, and the kit that those templates use."""
