"""Our own account pages, then allauth's with limits on them. allauth's URLs supply the names."""

from allauth.account import views as allauth
from django.urls import path, re_path

from genius_archive.accounts import views
from genius_archive.base import limits

sign_ups = views.limited(limits.SIGN_UP_BY_ADDRESS)
changes = views.limited(limits.ACCOUNT_CHANGES_BY_ADDRESS)

app_name = "accounts"
urlpatterns = [
    path("", views.profile, name="profile"),
    path("delete/", views.delete, name="delete"),
    path("download/", views.download, name="download"),
    path("signup/", sign_ups(views.SignupView.as_view())),
    path("email/", changes(views.AddressView.as_view())),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmationView.as_view()),
    path("password/change/", changes(allauth.password_change)),
    path("password/reset/", changes(views.ResetView.as_view())),
]
