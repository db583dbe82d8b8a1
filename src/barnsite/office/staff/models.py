"""Who works in the office, and what each has changed."""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone


class Role(models.TextChoices):
    READ_ONLY = "read-only", "Read-only"
    STAFF = "staff"
    ADMINISTRATOR = "administrator"


class Account(AbstractBaseUser):
    """It is never renamed or deleted, so a name in the change log stays one person's, and sign-in stays required."""

    username = models.CharField(
        "name",
        max_length=60,
        unique=True,
        db_collation="NOCASE",
        error_messages={"unique": "There is an account of this name already."},
    )
    role = models.TextField(choices=Role)
    is_active = models.BooleanField(default=True)
    password_is_temporary = models.BooleanField(default=False)
    """Whether an administrator chose it, so that its owner must choose another."""
    times_switched = models.PositiveIntegerField(default=0)
    """How often it was switched off or on. Each time ends every sign-in from before."""

    objects = BaseUserManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ("-is_active", "username")

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + (f".{self.times_switched}" if self.times_switched else "")

    @property
    def standing(self) -> str:
        return self.role if self.is_active else f"{self.role} (switched off)"


class Attempt(models.Model):
    """A recent sign-in that has not succeeded."""

    name_hash = models.TextField(db_index=True)
    """Not the name itself, since people type their password there by mistake."""
    address = models.TextField(db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)


class LogAction(models.TextChoices):
    ADDED = "Added"
    CHANGED = "Changed"
    REMOVED = "Removed"
    DOWNLOADED = "Downloaded"


class LoggedChange(models.Model):
    """A line of the change log, which every role may read. Triggers in the database refuse to alter or delete it."""

    at = models.DateTimeField(default=timezone.now)
    by = models.TextField()
    """Empty where nobody signs in."""
    action = models.TextField(choices=LogAction)
    subject = models.TextField()
    link = models.TextField()

    class Meta:
        db_table = "staff_change"
        ordering = ("-pk",)

    @property
    def tone(self) -> str:
        tones: dict[str, str] = {LogAction.ADDED: "good", LogAction.REMOVED: "bad"}
        return tones.get(self.action, "info")

    @property
    def author(self) -> str:
        return self.by or "At the office's computer"
