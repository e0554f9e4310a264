"""Durable background jobs. The PostgreSQL row is the truth; Celery carries only ids."""

from replay.old_names import install

install(__name__)
