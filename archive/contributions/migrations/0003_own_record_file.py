from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contributions", "0002_draft_note"),
    ]

    operations = [
        migrations.AddField(
            model_name="ownrecord",
            name="file",
            field=models.JSONField(default=dict),
        ),
    ]
