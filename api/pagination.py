from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from api.shapes import Shape, number

PAGE_SIZE = 50
LARGEST_PAGE = 200

Rows = QuerySet[Any, Any] | Sequence[Any]


class PageQuery(Shape):
    page = number("From 1. A page past the last is empty.")
    page_size = number(f"{PAGE_SIZE} unless given.", max_value=LARGEST_PAGE)


# DRF's paginators refuse a page past the last, accept a bad `page_size` and always count the rows.
def paged(request: Request, rows: Rows, page: int = 1, page_size: int = PAGE_SIZE) -> Any:
    """The rows' ordering must end in a unique column, or pages could overlap."""
    start = (page - 1) * page_size
    results = list(rows[start : start + page_size])
    # A short page is the last, which saves the query that counts.
    if len(results) < page_size and (results or not start):
        count = start + len(results)
    else:
        count = rows.count() if isinstance(rows, QuerySet) else len(rows)

    def address(other: int) -> str:
        return replace_query_param(request.build_absolute_uri(), "page", other)

    return {
        "count": count,
        "next": address(page + 1) if start + page_size < count else None,
        "previous": address(page - 1) if page > 1 else None,
        "results": results,
    }
