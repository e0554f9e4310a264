from django.db import migrations

# Search reads this text of every dispute, and fetching it from outside the row doubled the time.
IN_ROW = """
ALTER TABLE disputes_dispute ALTER search_text SET STORAGE MAIN;
UPDATE disputes_dispute SET search_text = search_text || '';
"""
OUTSIDE = "ALTER TABLE disputes_dispute ALTER search_text SET STORAGE EXTENDED"


class Migration(migrations.Migration):
    dependencies = [("disputes", "0005_rules_alone")]

    operations = [migrations.RunSQL(IN_ROW, OUTSIDE)]
