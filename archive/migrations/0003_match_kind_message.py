from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0002_immutable_revisions"),
    ]

    operations = [
        migrations.AlterConstraint(
            model_name="match",
            name="one_match_of_a_kind",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "game"), _negated=True),
                fields=("episode", "kind"),
                name="one_match_of_a_kind",
                violation_error_message="This episode already has a match of that kind.",
            ),
        ),
    ]
