from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns import access, transfer
from campaigns.access import Request
from campaigns.forms.campaign_import import ImportForm
from campaigns.views.respond import posted
from rules.engine.errors import Refusal


@access.signed_in
def import_campaign(request: Request) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            imported = transfer.upload(form.cleaned_data["file"], request.user)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        else:
            campaign = imported.campaign
            where = ", among the archived" if campaign.archived else ""
            messages.success(request, f"{campaign} is imported{where}. Invite its players anew.")
            for difference in imported.differences:
                messages.warning(request, difference)
            return redirect("home")
    return render(request, "home/import_campaign.html", {"form": form})
