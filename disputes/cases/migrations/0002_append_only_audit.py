from django.db import migrations

TRIGGER = """
CREATE TRIGGER case_audit_is_append_only BEFORE UPDATE OR DELETE ON cases_caseauditentry
    FOR EACH ROW EXECUTE FUNCTION disputes_refuse_audit_change();
"""


class Migration(migrations.Migration):
    dependencies = [("cases", "0001_initial"), ("disputes", "0002_invariants")]

    operations = [
        migrations.RunSQL(TRIGGER, "DROP TRIGGER case_audit_is_append_only ON cases_caseauditentry")
    ]
