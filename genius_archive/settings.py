"""One settings module for every use. GENIUS_ARCHIVE_URL turns production on."""

from pathlib import Path
from typing import Any

import django_stubs_ext

from genius_archive import environment as env
from genius_archive.ops.local.home import Home

# Lets annotations such as ModelAdmin[Match] be evaluated.
django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parent.parent
FIXTURES_DIR = BASE_DIR / "fixtures"

# Where it runs

_public = env.address("GENIUS_ARCHIVE_URL", ("https",))
PRODUCTION = _public is not None
DEBUG = not PRODUCTION and env.text("GENIUS_ARCHIVE_DEBUG") == "1"
# How many proxies of our own stand in front. Forwarded headers are ignored at 0.
TRUSTED_PROXIES = env.whole_number("TRUSTED_PROXIES", 1 if PRODUCTION else 0)

if _public is not None:
    SECRET_KEY = env.secret("SECRET_KEY")
    _database_url, _redis_url = env.required("DATABASE_URL"), env.required("REDIS_URL")
    ALLOWED_HOSTS = [str(_public.hostname)]
    CSRF_TRUSTED_ORIGINS = [f"https://{_public.netloc}"]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    _home = Home.from_environment()
    SECRET_KEY = env.text("SECRET_KEY") or _home.secret_key()
    _database_url = env.text("DATABASE_URL", _home.database_url())
    _redis_url = env.text("REDIS_URL", _home.redis_url)
    ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

DATABASES = {"default": env.database(_database_url)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Applications and requests

INSTALLED_APPS = [
    "genius_archive",
    "genius_archive.accounts",
    "jobs",
    "archive",
    "archive.contributions",
    "archive.inbox",
    "archive.tables",
    "archive.tables.disputes",
    "disputes",
    "disputes.lab",
    "disputes.analysis_board",
    "disputes.analytics",
    "disputes.cases",
    "api",
    "allauth",
    "allauth.account",
    "corsheaders",
    "drf_spectacular",
    "rest_framework",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "genius_archive.ops.health.health_middleware",
    "genius_archive.caching.cache_policy",
    "django.middleware.security.SecurityMiddleware",
    "archive.tables.pulse.answer_polls",
    "django.middleware.gzip.GZipMiddleware",
    "genius_archive.base.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "genius_archive.base.stack.roomy_stack",
    "genius_archive.base.middleware.log_requests",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "genius_archive.ops.bodies.whole_bodies",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "genius_archive.errors.RefusalMiddleware",
]

ROOT_URLCONF = "genius_archive.urls"
WSGI_APPLICATION = "genius_archive.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["archive.templatetags.loops"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "archive.views.context.site",
                "genius_archive.accounts.context.mail",
            ],
        },
    }
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# Static files are served from where they are installed, so there is no build step.
STATIC_URL = "/static/"
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "archive.boards.files.StyleFinder",
]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [BASE_DIR / "genius_archive" / "locale"]
FORMAT_MODULE_PATH = "genius_archive.formats"
TIME_ZONE = "UTC"

# Accounts and mail

_mail_server = env.address("EMAIL_URL", tuple(env.MAIL_PORTS))
MAIL_CONFIGURED = _mail_server is not None
globals().update(env.mail(_mail_server))
DEFAULT_FROM_EMAIL = env.text("EMAIL_FROM", f"archive@{ALLOWED_HOSTS[0]}")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "allauth.account.auth_backends.AuthenticationBackend",
    "genius_archive.accounts.access.ModeratorBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

ACCOUNT_ADAPTER = "genius_archive.accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*" if MAIL_CONFIGURED else "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if MAIL_CONFIGURED else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Genius Archive] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_USERNAME_BLACKLIST = ["admin", "moderator", "관리자", "운영자"]
ACCOUNT_CHANGE_EMAIL = True
# Lets accounts share an address until one verifies it. The adapter refuses a verified one.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_SESSION_REMEMBER = True
# allauth counts in a cache, which races. accounts.limits counts in PostgreSQL instead.
ACCOUNT_RATE_LIMITS = False

# Jobs

JOBS_LEASE_SECONDS = env.whole_number("JOBS_LEASE_SECONDS", 20, least=1)
JOBS_SWEEP_SECONDS = env.whole_number("JOBS_SWEEP_SECONDS", 10, least=1)
JOBS_MAX_ATTEMPTS = env.whole_number("JOBS_MAX_ATTEMPTS", 3, least=1)
# The processor time in which a request may search before it queues its questions.
PLANNING_SECONDS = 0.6
# And in which it may turn a table's cells into lines, before it leaves that to a worker.
READING_SECONDS = 0.3

CELERY_BROKER_URL = env.broker(_redis_url)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5}
# Two at least, so that one long step cannot hold up every other job.
CELERY_WORKER_CONCURRENCY = env.whole_number("WORKER_CONCURRENCY", env.processes(), least=2)
# A worker serves both, unless it is given `--queues=tables` and so never keeps a player waiting.
CELERY_TASK_QUEUES = {
    name: {"exchange": name, "routing_key": name} for name in ("celery", "tables")
}
# Tasks on one database connection. A new one costs more than a computer's move does.
CELERY_DB_REUSE_MAX = 1000
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
# Together these stop a busy worker from holding messages that an idle one could take.
CELERY_TASK_ACKS_LATE = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Beat keeps nothing worth a file: every periodic task is safe to repeat.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"

# API

CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = ["accept", "authorization", "content-type", "if-none-match", "x-seat"]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "ETag", "Location", "Retry-After"]

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["api.authentication.TokenAuthentication"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "api.protocol.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PARSER_CLASSES": ["api.protocol.JsonParser"],
    # Each operation declares its access, and the write functions check it again.
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "api.errors.handle",
}

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Genius Archive API",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "AUTHENTICATION_WHITELIST": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["api.schema.writing.finish"],
    "SORT_OPERATIONS": False,
}

# Logs: one JSON object a line, on standard error.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "genius_archive.ops.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Every request is logged with its status, so 4xx needs no second line.
        "django.request": {"level": "ERROR"},
        "genius_archive": {"level": "INFO"},
        "jobs": {"level": "INFO"},
    },
}
