from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView, TemplateView

from genius_archive.sitemap import PublicPages

# The admin's own form would get round the limits on signing in.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

handler400 = "genius_archive.errors.bad_request"
handler500 = "genius_archive.errors.server_error"

robots = TemplateView.as_view(template_name="robots.txt", content_type="text/plain")

urlpatterns = [
    path("favicon.ico", RedirectView.as_view(url=static("icons/garnet.svg"))),
    path("robots.txt", robots, name="robots"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": PublicPages}}, name="sitemap"),
    path("admin/", admin.site.urls),
    path("accounts/", include("genius_archive.accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("api/v1/", include("api.urls")),
    path("inbox/", include("archive.inbox.urls")),
    path("jobs/", include("jobs.urls")),
    path("tables/", include("archive.tables.urls")),
    path("lab/", include("disputes.lab.urls")),
    path("analysis/", include("disputes.analysis_board.urls")),
    path("analytics/", include("disputes.analytics.urls")),
    path("cases/", include("disputes.cases.urls")),
    path("", include("disputes.urls")),
    path("", include("archive.contributions.urls")),
    path("", include("archive.urls")),
]
