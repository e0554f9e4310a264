from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("archive", "0003_match_kind_message")]

    operations = [
        migrations.AddField(
            model_name="completion",
            name="method_version",
            field=models.PositiveIntegerField(db_default=1),
        ),
    ]
