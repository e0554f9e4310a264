"""Refusals, text and limits. Every app may use them, and they know of no app."""
