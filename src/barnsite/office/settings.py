"""Django's settings. `startup.open_office` names the data folder before they are read."""

import os
import secrets
from pathlib import Path

from barnsite.core.limits import MEGABYTE
from barnsite.office import folders

DATA_DIR = Path(os.environ.get("BARNSITE_DATA") or folders.default())
DEMO = bool(os.environ.get("BARNSITE_DEMO"))

SECRET_KEY = folders.secret_key(DATA_DIR) or secrets.token_urlsafe()
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "barnsite.office.urls"

INSTALLED_APPS = [
    "barnsite.office",
    "barnsite.office.cases",
    "barnsite.office.maps",
    "barnsite.office.contracts",
    "barnsite.office.staff",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "barnsite.office.middleware.content_security_policy",
    "django.middleware.common.CommonMiddleware",  # checks the host, so it stands before the static files
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "barnsite.office.middleware.upload_limit",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "barnsite.office.templatetags.office"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "barnsite.office.sections.navigation",
            ],
        },
    }
]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / folders.DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

USE_I18N = False
TIME_ZONE = "America/Chicago"
DATE_FORMAT = "M j, Y"
DATETIME_FORMAT = "M j, Y, g:i a"

MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_COOKIE_NAME = "barnsite_csrf"
CSRF_COOKIE_HTTPONLY = True
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * MEGABYTE
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "loggers": {"django.request": {"handlers": ["console"], "propagate": False}, "waitress.queue": {"level": "ERROR"}},
}
