"""A dialog that shows what its action will do, by running it and keeping nothing."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpResponse

from campaigns import journal
from campaigns.access import CampaignRequest
from campaigns.forms.base import ActionForm
from campaigns.presenters.player import Line, lines
from campaigns.views.respond import Action, Prompt, arguments, back, dialog, posted, submit
from rules.engine.errors import Refusal

MakeForm = Callable[[Any], ActionForm]


@dataclass(frozen=True)
class Preview:
    lines: tuple[Line, ...] = ()
    # Why it would be refused, as it is filled in now.
    refusal: str = ""


def preview(
    request: CampaignRequest,
    form: ActionForm,
    make_form: MakeForm,
    action: Action,
    codes: Collection[str],
) -> Preview:
    """`codes` are those of the events to show. None of them may rest on a die."""
    if form.is_bound and form.errors.keys() & form.fields.keys():
        return Preview()
    try:
        given = arguments(make_form(form.data if form.is_bound else form.filled_in(request.GET)))
        with journal.rehearse(request.campaign) as game:
            action(game, **given)
    except Refusal as refusal:
        return Preview(refusal="" if form.errors else str(refusal))
    return Preview(lines(event for event in game.events if event.code in codes))


def preview_dialog(
    request: CampaignRequest,
    prompt: Prompt,
    make_form: MakeForm,
    action: Action,
    codes: Collection[str],
    *,
    play: bool = False,
) -> HttpResponse:
    form = make_form(posted(request))
    if submit(request, form, action, play=play):
        return back(request)
    will = preview(request, form, make_form, action, codes)
    prompt = replace(prompt, template="shared/rehearsed_dialog.html", previews=True)
    return dialog(request, prompt.template, prompt=prompt, form=form, will=will)
