import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

# An address whose twin in lower case is already there is left: allauth finds that one.
LOWER_CASE = """
    UPDATE accounts_user SET email = lower(email) WHERE email <> lower(email);
    UPDATE account_emailaddress AS a SET email = lower(email)
    WHERE email <> lower(email) AND NOT EXISTS (
        SELECT FROM account_emailaddress AS b
        WHERE b.id <> a.id AND lower(b.email) = lower(a.email)
            AND (b.user_id = a.user_id OR (a.verified AND b.verified))
            AND (b.email = lower(b.email) OR b.id < a.id)
    );
"""


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Mailbox",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunSQL(LOWER_CASE, migrations.RunSQL.noop),
    ]
