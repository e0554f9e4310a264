"""Answers about simulated matches join all the others, under the ids that they had."""

import django.db.models.deletion
from django.db import migrations, models

COLUMNS = """
    id, rules_version, method_version, kind, question, seed, result, words, problem, created,
    game, text, asked_by_id, job_id
"""
# A table cannot be altered while checks of its keys are waiting for the commit.
MOVE = f"""
    INSERT INTO disputes_answer ({COLUMNS}) SELECT {COLUMNS} FROM lab_sampleanswer;
    UPDATE lab_fancheck SET answer_id = sample_answer_id WHERE answer_id IS NULL;
    SET CONSTRAINTS ALL IMMEDIATE;
    SET CONSTRAINTS ALL DEFERRED;
"""


class Migration(migrations.Migration):
    dependencies = [("disputes", "0004_one_answer"), ("lab", "0002_method_and_reviews")]

    operations = [
        migrations.RemoveConstraint(model_name="fancheck", name="fan_check_has_one_answer"),
        migrations.RunSQL(MOVE),
        migrations.RemoveField(model_name="fancheck", name="sample_answer"),
        migrations.AlterField(
            model_name="fancheck",
            name="answer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="fan_checks",
                to="disputes.answer",
            ),
        ),
        migrations.DeleteModel(name="SampleAnswer"),
        migrations.CreateModel(
            name="SampleAnswer", fields=[], options={"proxy": True}, bases=("disputes.answer",)
        ),
    ]
