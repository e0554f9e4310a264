"""A small made-up match to argue about. Ann, Bo and Cy are nobody real."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from archive.models import Match
from disputes.filing import file_dispute, file_on_rules
from disputes.models import Dispute
from disputes.rulings import ProposedRuling
from disputes.voting import cast_vote
from genius_archive.accounts.models import User
from tests.api.support import work
from tests.archive.factories import make_match

# Bo is left with the condemned card. Without the gift it would be Ann.
RECORD = """\
game: status-exchange
players: ann, bo, cy
options: nobles=1

dealer deal ann condemned
dealer deal bo citizen
dealer deal cy noble
cy exchange bo
ann give bo condemned
dealer end
check winners=cy losers=bo
"""
GIFT = 9
LEGAL = ProposedRuling(breach=False, label="A gift is fine")
STANDS = ProposedRuling(breach=True, label="Wrong, but it stands")
KEPT = ProposedRuling(breach=False, label="Nothing forbids it")
RETURNED = ProposedRuling(breach=True, label="It goes back")
VOID = ProposedRuling(breach=True, label="Give it back", readings=("transfer=void",))


def make_trial(text=RECORD, **fields):
    return make_match(text, **{"kind": "main", "game": "status-exchange", **fields})


def file(user, match, **fields):
    given = {
        "revision": match.current,
        "line": GIFT,
        "clauses": ["transfer"],
        "title": "Was the gift legal?",
        "rulings": [LEGAL, STANDS, VOID],
    }
    return file_dispute(user=user, **given | fields)


def make_unrecorded(episode):
    return Match.objects.create(id="zombies", episode=episode, kind="game", game="zombie-game")


def file_worded(user, match, **fields):
    given = {"clauses": ["cure"], "title": "May a cure change hands?", "rulings": [KEPT, RETURNED]}
    return file_on_rules(user=user, match=match, **given | fields)


def make_fans(count):
    first = User.objects.count()
    rows = (User(username=f"fan{first + n}", password=make_password(None)) for n in range(count))
    return User.objects.bulk_create(rows)


def vote(dispute, *counts, reason=""):
    """So many new fans vote for each ruling, in order."""
    for ruling, count in zip(dispute.rulings.all(), counts, strict=False):
        for fan in make_fans(count):
            cast_vote(user=fan, ruling=ruling, reason=reason)
    dispute.refresh_from_db()


def pass_deadline(dispute):
    Dispute.objects.filter(pk=dispute.pk).update(deadline=timezone.now() - timedelta(seconds=1))
    dispute.refresh_from_db()


def work_out(answer):
    """Do a worker's part in this process, where the answer matters and the queue does not."""
    work(answer.job)
    answer.refresh_from_db()
    return answer


def losers(answer):
    return work_out(answer).result["facts"]["losers"]
