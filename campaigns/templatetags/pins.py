"""Any page of the GM's can show the pinned tables, with no help from its view."""

from django import template

from campaigns.presenters import table_results
from campaigns.presenters.library import pins

register = template.Library()
register.filter("pinned_tables", pins.showing)
register.filter("can_use", table_results.can_use)
