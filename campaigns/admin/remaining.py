"""Every other journaled model can be read here. One that can be edited has a class of its own."""

from django.apps import apps
from django.contrib import admin

from campaigns.admin import campaign, crew, fights, history, party, rulesets, world  # noqa: F401
from campaigns.admin.base import ReadOnlyAdmin
from campaigns.models import State

for _model in apps.get_app_config("campaigns").get_models():
    if issubclass(_model, State) and not admin.site.is_registered(_model):
        admin.site.register(_model, ReadOnlyAdmin)
