import django.db.models.deletion
from django.db import migrations, models

# A table cannot be altered while checks of its keys are waiting for the commit.
NAME_THE_GAMES = """
    UPDATE disputes_answer SET game = archive_match.game
    FROM archive_revision JOIN archive_match ON archive_match.id = match_id
    WHERE archive_revision.id = revision_id;
    SET CONSTRAINTS ALL IMMEDIATE;
    SET CONSTRAINTS ALL DEFERRED;
"""


class Migration(migrations.Migration):
    dependencies = [
        ("contributions", "0003_own_record_file"),
        ("disputes", "0003_method_and_reviews"),
    ]

    operations = [
        migrations.AlterField(
            model_name="answer",
            name="revision",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="answers",
                to="archive.revision",
            ),
        ),
        migrations.AddField(
            model_name="answer",
            name="own_record",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="contributions.ownrecord",
            ),
        ),
        migrations.AddField(
            model_name="answer",
            name="text",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="answer",
            name="game",
            field=models.SlugField(db_index=False, default=""),
            preserve_default=False,
        ),
        migrations.RunSQL(NAME_THE_GAMES, migrations.RunSQL.noop),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.CheckConstraint(
                name="answer_has_one_subject",
                condition=models.Q(revision__isnull=False, own_record=None, text="")
                | models.Q(revision=None, own_record__isnull=False, text="")
                | (models.Q(revision=None, own_record=None) & ~models.Q(text="")),
            ),
        ),
        migrations.CreateModel(
            name="OwnCompletion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules_version", models.PositiveIntegerField()),
                ("method_version", models.PositiveIntegerField()),
                ("number", models.PositiveIntegerField()),
                ("data", models.JSONField()),
                (
                    "own_record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contributions.ownrecord",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        name="own_completion_once", fields=["own_record", "rules_version", "number"]
                    )
                ]
            },
        ),
    ]
