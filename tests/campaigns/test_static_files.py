import re

from django.conf import settings
from django.contrib.staticfiles import finders


def test_every_file_that_a_template_loads_is_installed():
    templates = (settings.ASSETS_DIR / "templates").rglob("*.html")
    text = "".join(path.read_text() for path in templates)
    loaded = set(re.findall(r"{% static ['\"]([^'\"]+)['\"] %}", text))
    assert "django_htmx/htmx-2.min.js" in loaded
    assert [name for name in loaded if not finders.find(name)] == []
