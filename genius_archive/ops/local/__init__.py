"""Runs PostgreSQL, Redis and the site on one machine. Imports no Django."""
