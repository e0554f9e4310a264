from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.endpoint import Endpoint, operation
from api.shapes import Shape, number, text
from archive.search import Query, search
from archive.spoilers import SpoilerGuard


class HitSerializer(Shape):
    section = serializers.CharField()
    title = serializers.CharField()
    about = serializers.CharField()
    excerpt = serializers.CharField()
    page = serializers.CharField()


class SearchQuery(Shape):
    q = text("Korean or English. Every word must occur; particles and one slip are forgiven.")
    watched = number("Search no result past this episode: 205 is season 2, episode 5.", least=0)


class Search(Endpoint):
    @operation("search", lists=HitSerializer, query=SearchQuery)
    def get(self, request: Request) -> Response:
        """Searches people, games, episodes, disputes, rules and errata, best first."""
        guard = SpoilerGuard(watched=self.query.get("watched"))
        hits = [
            vars(hit) | {"section": section.title, "about": hit.context, "page": hit.url}
            for section in search(Query(self.query.get("q", "")), guard)
            for hit in section.hits
        ]
        return self.page(hits, HitSerializer)
