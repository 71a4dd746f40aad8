from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.crew import counters
from campaigns.forms.crew import members as forms
from campaigns.models import Counter
from campaigns.views.respond import Prompt, form_dialog, posted, run_action


def add(request: CampaignRequest) -> HttpResponse:
    form = forms.NewCounterForm(posted(request))
    return form_dialog(request, Prompt("A new counter", "Add it"), form, counters.add)


def edit(request: CampaignRequest, counter_id: int) -> HttpResponse:
    counter = access.fetch(request, Counter, counter_id)
    prompt = Prompt(f"Edit {counter}", template="gm/crew/counter_form.html")
    form = forms.CounterForm(posted(request), counter)
    return form_dialog(request, prompt, form, counters.edit, counter_id=counter_id)


def adjust(request: CampaignRequest, counter_id: int) -> HttpResponse:
    access.fetch(request, Counter, counter_id)
    return run_action(request, counters.adjust, forms.StepForm(request.POST), counter_id=counter_id)


def remove(request: CampaignRequest, counter_id: int) -> HttpResponse:
    access.fetch(request, Counter, counter_id)
    return run_action(request, counters.remove, counter_id=counter_id)
