"""The data folder, and where each thing lives in it."""

import hashlib
import os
import pwd
import secrets
import stat
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from genius_archive.ops.local.errors import LaunchError

DATABASE = "genius_archive"
# A socket's address holds 103 bytes on macOS and 107 on Linux, its file name included.
LONGEST_SOCKET_FOLDER = 80


def default_folder() -> Path:
    if os.geteuid() == 0:
        # PostgreSQL refuses to run as root, and no other account may enter root's home.
        return Path("/var/lib/genius-archive")
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "genius-archive"


def server_account() -> pwd.struct_passwd | None:
    """The account that PostgreSQL runs under, or None where it may run as the caller."""
    if os.geteuid() != 0:
        return None
    return pwd.getpwnam("nobody")


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        chosen = os.environ.get("GENIUS_ARCHIVE_HOME")
        return cls((Path(chosen).expanduser() if chosen else default_folder()).resolve())

    @property
    def run(self) -> Path:
        return self.path / "run"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def sockets(self) -> Path:
        inside = self.path / "sockets"
        plain = quote(str(inside)) == str(inside)
        if plain and len(str(inside)) <= LONGEST_SOCKET_FOLDER:
            return inside
        digest = hashlib.sha256(os.fsencode(self.path)).hexdigest()[:16]
        return Path("/tmp") / f"genius-archive-{digest}"

    @property
    def postgres_sockets(self) -> Path:
        return self.sockets / "pg"

    @property
    def redis_socket(self) -> Path:
        return self.sockets / "redis"

    def database_url(self, name: str = DATABASE) -> str:
        return f"postgresql://{DATABASE}@{quote(str(self.postgres_sockets), safe='')}/{name}"

    @property
    def redis_url(self) -> str:
        return f"redis+socket://{self.redis_socket}"

    def create(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            for folder in (self.run, self.logs):
                folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise LaunchError(
                f"Cannot write to the data folder {self.path} ({error.strerror}). "
                "Set GENIUS_ARCHIVE_HOME to a folder of your own."
            ) from error

    def create_socket_folder(self) -> None:
        self.sockets.mkdir(mode=0o711, exist_ok=True)
        found = self.sockets.lstat()
        # The folder may be in /tmp, where somebody else could have made it first.
        if found.st_uid != os.geteuid() or not stat.S_ISDIR(found.st_mode):
            raise LaunchError(f"{self.sockets} belongs to another account. Remove it and retry.")
        self.sockets.chmod(0o711)

    def secret_key(self) -> str:
        """This installation's own signing key, made on first use."""
        path = self.path / "secret-key"
        if not os.access(path, os.R_OK):
            self.create()
            try:
                with tempfile.NamedTemporaryFile("w", dir=self.path) as draft:
                    draft.write(secrets.token_urlsafe(50))
                    draft.flush()
                    # Linking fails if another process was first, so all agree on one key.
                    os.link(draft.name, path)
            except FileExistsError:
                pass
            except OSError as error:
                raise LaunchError(f"Cannot write {path} ({error.strerror}).") from error
        try:
            return path.read_text()
        except PermissionError as error:
            raise LaunchError(f"The data folder {self.path} belongs to another account.") from error
