from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0003_deferred"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="interim",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="job",
            name="interim_chunks",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status", "running"), ("interim__isnull", True), _connector="OR"
                ),
                name="job_interim_only_while_running",
            ),
        ),
    ]
