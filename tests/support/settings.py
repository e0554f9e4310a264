"""The real settings, made quick. The data folder is the run's own: see plugin.py."""

from genius_archive import settings as real

globals().update({name: value for name, value in vars(real).items() if name.isupper()})

INSTALLED_APPS = [*real.INSTALLED_APPS, "tests.support.sample_jobs"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would index every static file first.
WHITENOISE_AUTOREFRESH = True
# So that what a test sees does not depend on the machine's speed.
PLANNING_SECONDS = READING_SECONDS = 600
