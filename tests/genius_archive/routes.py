"""An address for every route of the URLconf, with something real behind it where there can be."""

import re

from django.contrib.admindocs.views import simplify_regex
from django.urls import URLResolver, get_resolver, resolve

from disputes.lab.models import FanQuestion
from jobs.models import UNFINISHED, Job
from tests.api.support import work
from tests.api.world import make_world
from tests.archive.factories import bilingual


def templates(patterns=None, before=""):
    for one in get_resolver().url_patterns if patterns is None else patterns:
        here = before + simplify_regex(str(one.pattern)).removeprefix("/")
        if isinstance(one, URLResolver):
            yield from templates(one.url_patterns, here)
        else:
            yield f"/{here}"


def every_route(fan):
    """Each address with the name of its route. No job is left waiting."""
    world = make_world(fan)
    while job := Job.objects.filter(status__in=UNFINISHED).first():
        work(job)
    title = bilingual(title="Why?")
    FanQuestion.objects.create(key="gift", position=1, match=world.trial, sources=[], **title)
    path = world.path
    # What a `slug` or `pk` stands for, by the word before it.
    after = {
        "episodes": path["episode"],
        "people": path["person"],
        "games": path["game"],
        "new": path["game"],
        "matches": path["match"],
        "cases": path["key"],
        "questions": "gift",
        "seasons": path["season"],
        "disputes": path["dispute"],
        "answers": path["answer"],
    }

    def fill(found):
        word, name = found[1], found[2]
        known = after.get(word[:-1]) if name in ("slug", "pk", "number", "key") else None
        return word + str(known or path.get(name.removesuffix("_id"), 1))

    addresses = (re.sub(r"(\w*/?)<(?:\w+:)?(\w+)>", fill, one) for one in templates())
    return {address: resolve(address).view_name for address in addresses}
