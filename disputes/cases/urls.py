from django.urls import path

from disputes.cases.views import browsing, editing, gathering, moderation

app_name = "cases"

urlpatterns = [
    path("", browsing.case_list, name="list"),
    path("new/", gathering.start, name="start"),
    path("add/", gathering.gather, name="gather"),
    path("moderation/", moderation.overview, name="moderation"),
    path("<slug:slug>/", browsing.case_page, name="case"),
    path("<slug:slug>/edit/", editing.edit, name="edit"),
    path("<slug:slug>/delete/", editing.delete, name="delete"),
    path("<slug:slug>/report/", moderation.report, name="report"),
    path("<slug:slug>/moderate/", moderation.moderate, name="moderate"),
]
