from django.contrib import auth, messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import Request
from campaigns.actions.people import account_closing
from campaigns.forms.people.account_closing import DeleteAccountForm
from rules.engine.errors import Refusal


@access.signed_in
def leave(request: Request) -> HttpResponse:
    return _close_or_delete(request, request.user)


@access.admin
def remove(request: Request, user_id: int) -> HttpResponse:
    return _close_or_delete(request, _managed(request, user_id))


@access.admin
@require_POST
def reopen(request: Request, user_id: int) -> HttpResponse:
    account_closing.reopen(account := _managed(request, user_id))
    return _done(request, f"{account} can sign in again.")


def _managed(request: Request, user_id: int) -> User:
    if not request.user.has_perms(["auth.change_user", "auth.delete_user"]):
        raise PermissionDenied
    return get_object_or_404(User, pk=user_id)


@sensitive_post_parameters()
def _close_or_delete(request: Request, account: User) -> HttpResponse:
    closing, refused = "close" in request.POST, ""
    posted = request.POST if request.method == "POST" and not closing else None
    form = DeleteAccountForm(posted, account, request.user)
    try:
        if closing:
            account_closing.close(account)
            return _done(request, f"{account}’s account is closed.", sign_out=form.own)
        if form.is_valid():
            account_closing.delete(account, **form.arguments())
            return _done(request, f"{account}’s account is deleted.", sign_out=form.own)
    except Refusal as refusal:
        refused = str(refusal)
    context = {"account": account, "form": form, "own": form.own, "refused": refused}
    return render(request, "accounts/leave.html", context)


def _done(request: Request, message: str, *, sign_out: bool = False) -> HttpResponse:
    if sign_out:
        auth.logout(request)
    messages.success(request, message)
    return redirect("home" if sign_out else "invitations")
