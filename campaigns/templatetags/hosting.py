from functools import cache
from importlib.metadata import version

from django import template
from django.conf import settings

from campaigns.backups import schedule

register = template.Library()


@register.simple_tag
def backup_failure() -> str:
    return schedule.failure()


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.simple_tag
@cache
def release() -> str:
    return version("grindstone-tracker")
