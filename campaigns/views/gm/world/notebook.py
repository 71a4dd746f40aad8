"""Pages in and out, as a folder of Markdown."""

from django.http import HttpResponse

from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.world import pages
from campaigns.forms.world.pages import NotebookForm
from campaigns.models import Page
from campaigns.presenters.world import pages as presenter
from campaigns.views.files import download
from campaigns.views.respond import Prompt, back, dialog, posted, submit
from rules.engine.library.links import key
from rules.engine.world import writing
from rules.importers.world import notebook


def preview(request: CampaignRequest) -> HttpResponse:
    """The browser keeps the files, and sends them again to import them."""
    form = NotebookForm(posted(request), request.FILES or None)
    if "confirmed" in request.POST and submit(request, form, pages.import_all):
        return back(request)
    book = form.cleaned_data["book"] if form.is_valid() else notebook.Notebook()
    titles = {key(each.name) for each in presenter.every(request.campaign)}
    namesakes = [each.name for each in book.pages if key(each.name) in titles]
    context = {"prompt": Prompt("Import pages"), "form": form, "book": book, "namesakes": namesakes}
    return dialog(request, "gm/world/import_pages.html", **context)


def export(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    finder = presenter.finder(campaign, request.user.pk)
    drafts = [
        notebook.PageDraft(each.name, finder.renamed(each.text, each.links), each.tags)
        for each in Page.in_play(campaign)
    ]
    shown = {name for each in drafts for name in writing.pictures(each.text)}
    files = campaign.pictures.filter(name__in=shown).values_list("name", "large")
    packed = notebook.write(drafts, ((name, bytes(data)) for name, data in files.iterator(10)))
    return download(packed, campaign.name, "-pages.zip")


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("pages/import/", preview, "import-pages"),
    ("pages.zip", export, "export-pages"),
]
