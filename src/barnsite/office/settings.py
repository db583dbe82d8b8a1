"""Django's settings. `startup.configure` names the data folder before they are read."""

import os
import secrets
import zlib
from pathlib import Path
from urllib.parse import urlsplit

from barnsite.core.limits import MEGABYTE
from barnsite.office import folders

DATA_DIR = Path(os.environ.get("BARNSITE_DATA") or folders.default())
PUBLIC_URL = os.environ.get("BARNSITE_URL", "")
"""The office's HTTPS address on a network. Empty if it serves this machine alone."""
DEMO = False

SECRET_KEY = folders.secret_key(DATA_DIR) or secrets.token_urlsafe(50)
DEBUG = False
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname] if PUBLIC_URL else ["127.0.0.1", "localhost"]
ROOT_URLCONF = "barnsite.office.urls"

INSTALLED_APPS = [
    "barnsite.office",
    "barnsite.office.cases",
    "barnsite.office.maps",
    "barnsite.office.fetching",
    "barnsite.office.contracts",
    "barnsite.office.year",
    "barnsite.office.imports",
    "barnsite.office.jobs",
    "barnsite.office.staff",
    "barnsite.office.manual",
    "django_tasks_db",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "barnsite.office.middleware.content_security_policy",
    "django.middleware.common.CommonMiddleware",  # checks the host, so it stands before the static files
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "barnsite.office.running.doorway",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "barnsite.office.middleware.upload_limit",
    "barnsite.office.staff.access.AccessGate",
    "barnsite.office.staff.log.authorship",
    "barnsite.office.staff.safety.failures.FailurePages",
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
                "barnsite.office.staff.access.frame",
                "barnsite.office.jobs.views.frame",
                "barnsite.office.manual.views.frame",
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

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}
JOB_WORKERS = False
"""Whether jobs are left to workers, as they are in a server. Elsewhere, whoever starts a job does it."""

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

USE_I18N = False
TIME_ZONE = "America/Chicago"

AUTH_USER_MODEL = "staff.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "staff:sign_in"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 12 * 60 * 60
SESSION_COOKIE_NAME = f"barnsite_{zlib.crc32(bytes(DATA_DIR)):x}"  # offices on one machine share a browser's cookies

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = bool(PUBLIC_URL)
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if PUBLIC_URL else 0
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_COOKIE_NAME = "barnsite_csrf"
CSRF_COOKIE_HTTPONLY = True
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * MEGABYTE
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

_LOG = os.environ.get("BARNSITE_LOG")
"""The launcher names a file, since neither it nor its workers have a console."""
_WHERE = (
    {"class": "logging.FileHandler", "filename": _LOG, "encoding": "utf-8"}
    if _LOG
    else {"class": "logging.StreamHandler"}
)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"faults": _WHERE | {"level": "ERROR"}},
    "loggers": {
        "django.request": {"handlers": ["faults"], "propagate": False},
        "barnsite": {"handlers": ["faults"]},
        "waitress.queue": {"level": "ERROR"},
    },
}
