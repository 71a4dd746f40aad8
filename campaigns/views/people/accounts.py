from collections.abc import Callable
from functools import partial

from django.contrib import auth, messages
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.db.models.functions import Lower
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import Request
from campaigns.actions.people import accounts
from campaigns.addresses import link
from campaigns.forms.people.accounts import NewAccountForm
from campaigns.models import Invitation
from campaigns.views.respond import posted


def set_up(request: Request, token: str) -> HttpResponse:
    if not accounts.setup_is_open(token):
        raise Http404
    return _sign_up(request, accounts.claim_server, first=True)


def welcome(request: Request, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation, token=token, expires_at__gt=timezone.now())
    return _sign_up(request, partial(accounts.accept, invitation), first=False)


@never_cache
@sensitive_post_parameters()
def _sign_up(request: Request, save: Callable[[User], None], *, first: bool) -> HttpResponse:
    form = NewAccountForm(posted(request))
    if form.is_valid():
        try:
            save(user := form.account())
        except IntegrityError:
            form.add_error("username", "That username is taken.")
        else:
            auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
            return redirect("home")
    return render(request, "accounts/sign_up.html", {"form": form, "first": first})


@access.signed_in
@sensitive_post_parameters()
def account(request: Request) -> HttpResponse:
    form = PasswordChangeForm(request.user, posted(request), label_suffix="")
    form.fields["new_password1"].help_text = NewAccountForm.base_fields["password"].help_text
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@access.admin
@require_POST
def withdraw(request: Request, invitation_id: int) -> HttpResponse:
    Invitation.objects.filter(pk=invitation_id).delete()
    return redirect("invitations")


@access.admin
def invitations(request: Request) -> HttpResponse:
    if request.method == "POST":
        Invitation.objects.create()
        return redirect("invitations")
    waiting = Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("-id")
    links = [(each, link(request, reverse("welcome", args=[each.token]))) for each in waiting]
    context = {"links": links, "users": User.objects.order_by("-is_active", Lower("username"))}
    return render(request, "accounts/invitations.html", context)
