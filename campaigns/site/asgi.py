import os
import warnings

from django.core.asgi import get_asgi_application

from campaigns.site.limits import limit_bodies
from campaigns.site.streaming import carry_streams
from campaigns.site.threads import reuse_threads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")
# WhiteNoise serves small files from a plain iterator, which Django reads whole. That is fine.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous")
application = carry_streams(limit_bodies(reuse_threads(get_asgi_application())))
