"""An upgrade brings a site the corrected shipped records, and costs it no dispute."""

import re
import shutil

from django.conf import settings

from archive.content.loading import load_content
from archive.models import Match
from disputes.models import Dispute
from disputes.pins import pins_for
from disputes.recomputing import recompute_outdated
from disputes.voting import cast_vote
from tests.archive.shipped import copy_files
from tests.disputes.factories import file


def as_first_released(text):
    """Without Jun-seok's exchanges, which moved every later line."""
    text = re.sub(r"(?m)^(source (plan|xports):|check score.junseok=1|junseok ex).*\n", "", text)
    return text.replace("... keep condemned score.junseok\n", "").replace("end ~@kmib", "end")


def test_disputes_follow_their_step_into_a_corrected_record(db, tmp_path, fan):
    root = copy_files(tmp_path)
    others = shutil.ignore_patterns("0[89]-*", "1?-*")
    shutil.copytree(settings.FIXTURES_DIR / "disputes", root / "disputes", ignore=others)
    path = root / "records" / "s4e01-main.match"
    corrected = path.read_text()
    path.write_text(as_first_released(corrected))
    load_content(root=root)
    match = Match.objects.get(id="s4e01-main")
    own = file(fan, match, line=20)
    voted = [match.disputes.filter(shipped=True, line=line).first() for line in (20, 26)]
    for dispute in voted:
        cast_vote(user=fan, ruling=dispute.rulings.first())
    before = dict(match.disputes.values_list("id", "line"))

    path.write_text(corrected)
    load_content(root=root)
    recompute_outdated()

    match.refresh_from_db()
    assert (match.current.number, match.current.text) == (2, corrected)
    moved = {19: 29, 20: 30, 26: 36}
    now = {pin.url: pin.line for pin in pins_for(match.current)}
    disputes = Dispute.objects.filter(id__in=before)
    assert now == {one.get_absolute_url(): moved[before[one.id]] for one in disputes}
    assert len(now) == len(before) == 8
    assert not disputes.filter(rulings__lapsed=True).exists()
    # Those that people took up stay on the record that they saw.
    assert set(disputes.filter(revision__number=1)) == {own, *voted}
    assert [dispute.rulings.first().vote_count for dispute in voted] == [1, 1]
