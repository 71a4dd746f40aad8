"""Any page of the GM's can show the pinned tables, with no help from its view."""

from django import template

from campaigns.presenters.library import pins

register = template.Library()
register.filter("pinned_tables", pins.showing)
