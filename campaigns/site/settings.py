"""Settings. docs/hosting.md lists the environment variables that they are read from."""

import hashlib
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from campaigns.site import environment, logs

# Lets `ModelAdmin[Table]` and the like be written as the type checker wants them.
django_stubs_ext.monkeypatch()

_package = Path(__file__).resolve().parent.parent
# A wheel carries the templates and static files inside the package; a checkout, beside it.
ASSETS_DIR = _package / "_bundled" if (_package / "_bundled").is_dir() else _package.parent

DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("GRINDSTONE_DEBUG")
PUBLIC_URL = environment.public_url()
PROXIES = environment.proxies()
BACKUP_DIR = environment.backup_folder(DATA_DIR)
ON_LAN = environment.flag("GRINDSTONE_LAN")
IN_CONTAINER = environment.flag("GRINDSTONE_CONTAINER")

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "campaigns",
    "rules",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "campaigns.site.middleware.RefuseUnknownProxies",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaigns.site.middleware.GZipPages",
    "campaigns.site.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "campaigns.site.middleware.ExplainFailures",
    # Last, and sync only: under ASGI the whole chain then runs in one hop to a thread.
    "campaigns.middleware.library_edits",
]

ROOT_URLCONF = "campaigns.site.urls"
WSGI_APPLICATION = "campaigns.site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "campaigns.templatetags.drawing",
                "campaigns.templatetags.hosting",
                "campaigns.templatetags.lookups",
                "campaigns.templatetags.pages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "campaigns.site.bundles.BundleFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

# A 2,000-row table, in an editor or an import's preview, comes back as one form.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20

USE_I18N = False
TIME_ZONE = "UTC"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "campaigns.site.sessions"
# The servers of one install share the key, and no other install has it.
_install = hashlib.sha256(f"cookie names {SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"grindstone_{_install}"
CSRF_COOKIE_NAME = f"grindstone_{_install}_csrf"
MESSAGE_STORAGE = "campaigns.site.sessions.MessageStorage"
SESSION_COOKIE_AGE = int(timedelta(days=366).total_seconds())

# A whole table shares one address, so a lock names the account as well, and it lifts by itself.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "campaigns.addresses.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"brief": {"()": "campaigns.site.logs.BriefRefusals"}},
    "formatters": {
        "line": {
            "()": "campaigns.site.logs.HideLinks",
            "fmt": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "asyncio": {"filters": [logs.worth_logging]},
        "django": {"handlers": [], "level": "WARNING"},
        # The access log of `runserver`.
        "django.server": {"handlers": ["console"], "level": "INFO", "propagate": False},
    },
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
# Keeps invite links from other sites. "no-referrer" would fail Django's CSRF check.
SECURE_REFERRER_POLICY = "same-origin"
# Browsers log an error for this header on plain HTTP, so only HTTPS gets it.
SECURE_CROSS_ORIGIN_OPENER_POLICY: str | None = None

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
elif ON_LAN:
    ALLOWED_HOSTS = ["*"]

if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
    SECURE_HSTS_SECONDS = int(timedelta(days=180).total_seconds())
    # HSTS for subdomains and preloading bind a whole domain, which is for its owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
