from django.urls import path

from archive.contributions.views import checking, editor, history, own_records, proposals

app_name = "contributions"

urlpatterns = [
    path("matches/<slug:slug>/edit/", editor.editor, name="edit"),
    path("matches/<slug:slug>/history/", history.history, name="history"),
    path("matches/<slug:slug>/history/<int:number>/", history.revision, name="revision"),
    path("proposals/", proposals.queue, name="queue"),
    path("proposals/<int:number>/", proposals.proposal, name="proposal"),
    path("contributions/", proposals.own_work, name="own"),
    path("check/", checking.check, name="check"),
    # A parameter named `key` is a secret, and is kept out of the request log.
    path("check/reading/<uuid:key>/", checking.reading, name="reading"),
    path("check/<uuid:key>/", own_records.record, name="record"),
    path("check/<uuid:key>/embed/", own_records.record_embed, name="record-embed"),
    path("check/<uuid:key>/record.match", own_records.record_file, name="record-file"),
]
