from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("disputes", "0002_invariants"),
    ]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="method_version",
            field=models.PositiveIntegerField(db_default=1),
        ),
        migrations.AddField(
            model_name="dispute",
            name="compared_method",
            field=models.PositiveIntegerField(db_default=1),
        ),
        migrations.AddField(
            model_name="flag",
            name="rewritten",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
