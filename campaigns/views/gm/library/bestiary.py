"""The GM's own creatures, beside the shared ones."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.forms.library import CreatureForm, SearchForm
from campaigns.views.gm.library.base import own, page, readable, save_edit, store
from campaigns.views.respond import Prompt, back, dialog, go, posted, url
from rules import library_undo, storage
from rules.forms.bestiary import ChapterForm, chapter_source
from rules.models import Creature

_A_PAGE = 60


def show(request: CampaignRequest) -> HttpResponse:
    found = SearchForm(request.GET).best_first(Creature.objects.open_to(request.user))
    shown = Paginator(found, _A_PAGE).get_page(request.GET.get("page"))
    return page(request, "gm/library/bestiary.html", page=shown, query=request.GET)


def edit(request: CampaignRequest, creature_id: int | None = None) -> HttpResponse:
    creature = None if creature_id is None else own(request, Creature, creature_id)
    prompt = Prompt(f"Edit {creature}" if creature else "New creature")
    form = CreatureForm(posted(request), request.campaign, creature)
    if save_edit(request, form):
        return back(request)
    return dialog(request, prompt.template, prompt=prompt, form=form)


def preview(request: CampaignRequest) -> HttpResponse:
    paste = chapter_source(posted(request), request.FILES)
    form = ChapterForm(paste.choices, paste.found, request.user.pk) if paste.is_valid() else None
    if form:
        saved = store(request, form, lambda library: library.import_creatures(form.picked()))
        if saved is not None:
            return go(request, url(request, "bestiary"))
    return page(request, "gm/library/import_creatures.html", paste=paste, form=form)


@require_POST
def copy(request: CampaignRequest, creature_id: int) -> HttpResponse:
    with storage.opened(request.user) as library:
        library.copy_creature(readable(request, Creature, creature_id))
    return back(request)


@require_POST
def delete(request: CampaignRequest, creature_id: int) -> HttpResponse:
    with storage.opened(request.user):
        library_undo.delete(own(request, Creature, creature_id))
    return back(request)
