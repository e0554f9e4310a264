from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_turns"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="job",
            name="job_status_known",
        ),
        migrations.RemoveConstraint(
            model_name="job",
            name="job_finished_has_a_time",
        ),
        migrations.AlterField(
            model_name="chunk",
            name="status",
            field=models.CharField(
                choices=[
                    ("deferred", "On demand"),
                    ("queued", "Queued"),
                    ("running", "Running"),
                    ("done", "Done"),
                    ("failed", "Failed"),
                    ("cancelled", "Cancelled"),
                ],
                default="queued",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="status",
            field=models.CharField(
                choices=[
                    ("deferred", "On demand"),
                    ("queued", "Queued"),
                    ("running", "Running"),
                    ("done", "Done"),
                    ("failed", "Failed"),
                    ("cancelled", "Cancelled"),
                ],
                default="queued",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status__in", ["deferred", "queued", "running", "done", "failed", "cancelled"])
                ),
                name="job_status_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("finished_at__isnull", False),
                        ("status__in", ("done", "failed", "cancelled")),
                    ),
                    models.Q(
                        models.Q(("status__in", ("done", "failed", "cancelled")), _negated=True),
                        ("finished_at", None),
                    ),
                    _connector="OR",
                ),
                name="job_finished_has_a_time",
            ),
        ),
    ]
