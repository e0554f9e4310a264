from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0004_interim"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="awaited_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
