"""Empties the database after a test that commits."""

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase

# What migrating writes. Django's own flush drops these and works them out again.
KEPT = frozenset({"auth_permission", "django_content_type"})


def empty_tables():
    """DELETE, since TRUNCATE makes a new file for every table and index, however few the rows."""
    introspection = connection.introspection
    names = set(introspection.django_table_names(only_existing=True, include_views=False)) - KEPT
    tables = [connection.ops.quote_name(name) for name in sorted(names)]
    with transaction.atomic(), connection.cursor() as cursor:
        # Waits for a request that the live server is still writing.
        cursor.execute(f"LOCK {', '.join(tables)} IN EXCLUSIVE MODE")
        # Turns off foreign keys, and the triggers that guard history.
        cursor.execute("SET LOCAL session_replication_role = replica")
        cursor.execute(";".join(f"DELETE FROM {table}" for table in tables))


@pytest.fixture(scope="session", autouse=True)
def _quick_flush():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda _: empty_tables())
        yield
