"""The viewer's own templates, which get no request, so what they draw can be shared."""

from typing import Any

from django.template import Context, Engine
from django.utils.safestring import SafeString


def render_part(name: str, **values: Any) -> SafeString:
    template = Engine.get_default().get_template(f"viewer/parts/{name}.html")
    return template.render(Context(values, use_l10n=False))
