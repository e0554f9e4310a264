from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.forms import AddEmailForm
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from genius_archive.accounts import mailboxes
from genius_archive.accounts.access import View
from genius_archive.accounts.adapter import ADDRESS_NOTICE, letter_failed
from genius_archive.accounts.deletion import delete_account, losses, zip_work
from genius_archive.accounts.models import User
from genius_archive.base import limits


def limited(limit: limits.Limit) -> Callable[[View], View]:
    """Count every POST to a view against the caller's address."""

    def decorate(view: View) -> View:
        @wraps(view)
        def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            # Django's form views take PUT for POST.
            if request.method not in {"GET", "HEAD", "OPTIONS"}:
                limits.spend(limit, who=limits.client_address(request))
            return view(request, *args, **kwargs)

        return counted

    return decorate


class SignupView(allauth.SignupView):
    def form_valid(self, form: forms.Form) -> Any:
        try:
            with transaction.atomic():
                return super().form_valid(form)
        except IntegrityError:
            # A double click, or two people at once: both passed the form's own check.
            form.add_error("username", gettext("Somebody has just taken this name."))
            return self.form_invalid(form)


class DeletionForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class _AddressForm(AddEmailForm):
    password = DeletionForm.base_fields["password"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = gettext("New e-mail address")

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(gettext("That is not your password."))


@method_decorator(sensitive_post_parameters("password"), name="dispatch")
class AddressView(allauth.EmailView):
    form_class = _AddressForm

    def form_valid(self, form: forms.Form) -> Any:
        user = self.request.user
        old = user.email
        response = super().form_valid(form)
        # Told now, while a reset can still stop the change.
        if old:
            verified = EmailAddress.objects.filter(user=user, email=old, verified=True).exists()
            context = {"user": user, "new": form.cleaned_data["email"], "verified": verified}
            get_adapter().send_mail(ADDRESS_NOTICE, old, context)
        return response


class ConfirmationView(allauth.ConfirmEmailView):
    """Only the mailbox's owner has this link, so only here is it safe to say that it is spent."""

    def get_context_data(self, **kwargs: Any) -> Any:
        spent = self.object and mailboxes.is_spent(self.object.email_address)
        return super().get_context_data(spent=spent, **kwargs)

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:
            # A second click, or a link that expired while its page was open.
            return self.respond(False)

    def respond(self, success: bool) -> Any:
        return super().respond(success) if success else redirect(self.request.path)


class ResetView(allauth.PasswordResetView):
    def form_valid(self, form: forms.Form) -> Any:
        response = super().form_valid(form)
        return self.form_invalid(form) if letter_failed(self.request) else response


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/profile.html")


@login_required
@sensitive_post_parameters("password")
@limited(limits.ACCOUNT_CHANGES_BY_ADDRESS)
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeletionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if user.check_password(form.cleaned_data["password"]):
            delete_account(user=user)
            logout(request)
            messages.success(request, gettext("Your account is deleted."))
            return redirect("/")
        form.add_error("password", gettext("That is not your password."))
    return render(request, "accounts/delete.html", {"form": form, "losses": losses(user=user)})


@login_required
@never_cache
@require_POST
@limited(limits.ACCOUNT_CHANGES_BY_ADDRESS)
def download(request: HttpRequest) -> Any:
    archive = zip_work(user=cast(User, request.user))
    return FileResponse(archive, as_attachment=True, filename="genius-archive-my-work.zip")
