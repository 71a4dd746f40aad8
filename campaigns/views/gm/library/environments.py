"""Environments and their Grind orders."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.actions.library import editing
from campaigns.forms.library import EnvironmentForm, GrindOrderForm
from campaigns.views.gm.library.base import own, readable, save_edit, store
from campaigns.views.respond import Prompt, back, dialog, posted
from rules import storage
from rules.models import Environment, GrindOrder


def edit(request: CampaignRequest, environment_id: int | None = None) -> HttpResponse:
    environment = None if environment_id is None else own(request, Environment, environment_id)
    prompt = Prompt(f"Edit {environment}" if environment else "New environment")
    form = EnvironmentForm(posted(request), request.user, environment)

    def save(library: storage.Library) -> Environment:
        if environment is None:
            return library.add(form.instance)
        editing.edit_environment(environment, **form.arguments())
        return environment

    if store(request, form, save):
        return back(request)
    return dialog(request, prompt.template, prompt=prompt, form=form)


@require_POST
def copy(request: CampaignRequest, environment_id: int) -> HttpResponse:
    with storage.opened(request.user) as library:
        library.copy_environment(readable(request, Environment, environment_id))
    return back(request)


@require_POST
def delete(request: CampaignRequest, environment_id: int) -> HttpResponse:
    with storage.opened(request.user):
        editing.delete_environment(own(request, Environment, environment_id), request.user)
    return back(request)


def edit_order(request: CampaignRequest, order_id: int | None = None) -> HttpResponse:
    order = None if order_id is None else own(request, GrindOrder, order_id)
    prompt = Prompt(f"Edit {order}" if order else "New Grind order")
    form = GrindOrderForm(posted(request), instance=order)
    if save_edit(request, form):
        return back(request)
    return dialog(request, prompt.template, prompt=prompt, form=form)


@require_POST
def copy_order(request: CampaignRequest, order_id: int) -> HttpResponse:
    with storage.opened(request.user) as library:
        library.copy_order(readable(request, GrindOrder, order_id))
    return back(request)


@require_POST
def delete_order(request: CampaignRequest, order_id: int) -> HttpResponse:
    with storage.opened(request.user):
        editing.delete_part(own(request, GrindOrder, order_id))
    return back(request)
