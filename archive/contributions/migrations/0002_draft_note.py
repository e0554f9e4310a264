from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contributions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="note",
            field=models.CharField(blank=True, default="", max_length=500),
        ),
    ]
