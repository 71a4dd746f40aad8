"""The recap's page, and the files that a GM takes away."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaigns import transfer
from campaigns.access import CampaignRequest, CampaignView
from campaigns.exports import spreadsheets
from campaigns.forms.recap import RecapForm
from campaigns.models import Crew
from campaigns.views.files import download
from campaigns.views.gm.layout import page
from campaigns.views.respond import arguments


@require_safe
def export(request: CampaignRequest) -> HttpResponse:
    file = transfer.download(request.campaign, request.user)
    # A download leaves the page as it is, so only its name can tell.
    ending = "-campaign" if file.can_be_imported else "-too-long-to-import"
    return download(file.content, request.campaign.name, f"{ending}.{file.suffix}")


@require_safe
def recap(request: CampaignRequest) -> HttpResponse:
    form = RecapForm(request.GET, request.campaign)
    text = form.markdown() if form.is_valid() else ""
    return page(
        request, "gm/exports/recap.html", "journal", form=form, text=text, query=request.GET
    )


@require_safe
def recap_file(request: CampaignRequest) -> HttpResponse:
    form = RecapForm(request.GET, request.campaign)
    ending = f"-recap-{arguments(form)['version']}.md"
    return download(form.markdown().encode(), f"{request.campaign} {form.title}", ending)


@require_safe
def pool_history(request: CampaignRequest) -> HttpResponse:
    content = spreadsheets.pool_history(request.campaign)
    return download(content, request.campaign.name, "-pool-history.csv")


@require_safe
def ledger(request: CampaignRequest, crew_id: int) -> HttpResponse:
    crew = get_object_or_404(Crew, campaign=request.campaign, archived=False, pk=crew_id)
    return download(spreadsheets.ledger(crew), crew.name, "-ledger.csv")


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("export/", export, "export"),
    ("journal/recap/", recap, "recap"),
    ("journal/recap/markdown/", recap_file, "recap-file"),
    ("journal/rolls/csv/", pool_history, "rolls-csv"),
    ("crews/<int:crew_id>/csv/", ledger, "ledger-csv"),
]
