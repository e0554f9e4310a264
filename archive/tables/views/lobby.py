"""Choosing a game, and opening a table for it."""

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from archive.games import game_name, rulebooks
from archive.spoilers import guard_for
from archive.tables.access import alive
from archive.tables.forms import TableForm
from archive.tables.opening import open_table
from archive.tables.views import keyring
from archive.tables.views.table import MINE
from genius_archive.base.csrf import origin_or_token
from genius_archive.base.limits import client_address
from genius_archive.base.refusals import Refused, show_refusal
from replay.core.registry import game_slugs, get_game
from replay.core.rulebook import rulebook


@never_cache
@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    secrets = keyring.held(request)
    own = Q(pk__in=secrets) | (Q(seats__user=request.user.pk) if request.user.pk else Q())
    tables = alive().filter(own).distinct().only("game", "status", "created").order_by("-created")
    books = sorted(rulebooks().values(), key=lambda book: game_name(book.slug))
    context = {
        "tables": [(table, secrets.get(table.key, MINE)) for table in tables[: keyring.MOST_KEPT]],
        "duels": [book for book in books if get_game(book.slug).is_duel],
        "main_matches": [book for book in books if not get_game(book.slug).is_duel],
    }
    return render(request, "tables/lobby.html", context)


@origin_or_token
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in game_slugs():
        raise Http404
    book, data = guard_for(request).rules(rulebook(slug)), None
    if request.method == "POST":
        data = request.POST
    form = TableForm(data, game=get_game(slug), book=book, variant=request.GET.get("variant", ""))
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            opened = open_table(user=request.user, address=client_address(request), **form.wishes())
        except Refused as error:
            status = show_refusal(form, error)
        else:
            response = redirect("tables:seat", opened.table.key, opened.host)
            keyring.remember(request, response, opened.table.key, opened.host)
            return response
    context = {"form": form, "book": book, "slug": slug}
    return render(request, "tables/new.html", context, status=status)
