from html.parser import HTMLParser

from disputes.cases.writing import add_point, start_case
from tests.archive.factories import make_episode
from tests.disputes.factories import make_trial


def make_case(user, *targets, title="All about the gift"):
    case = start_case(user=user, title=title, introduction="Why it matters.")
    for index, target in enumerate(targets):
        words = ("one", "two", "three")[index] if index < 3 else ""
        add_point(user=user, case=case, target=target, words=words)
    case.refresh_from_db()
    return case


def later_match(number):
    return make_trial(episode=make_episode(number))


def words_of(case):
    return [point.words for point in case.points.all()]


class Tab(HTMLParser):
    """The editor as one browser tab has it, which knows nothing of later changes."""

    def __init__(self, client, case):
        super().__init__()
        self.client, self.address = client, f"{case.get_absolute_url()}edit/"
        self.show(client.get(self.address))

    def show(self, response):
        self.fields, self.area, self.response = {}, None, response
        self.feed(response.text.partition("<main")[2])

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag in ("input", "textarea") and "name" in given:
            self.fields[given["name"]] = given.get("value", "")
            self.area = given["name"] if tag == "textarea" else None

    def handle_data(self, data):
        if self.area:
            self.fields[self.area] += data.replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.area = None

    def press(self, action="save", typed=None):
        """The status of the answer. The tab then shows the page that it was led to."""
        sent = self.fields | (typed or {}) | {"action": action}
        response = self.client.post(self.address, sent)
        self.show(self.client.get(response.url) if response.status_code == 302 else response)
        return response.status_code
