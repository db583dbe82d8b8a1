"""Django's own forms for accounts and passwords, in the office's words."""

from typing import Any, ClassVar

from django import forms
from django.contrib.auth import forms as auth
from django.core.exceptions import ValidationError

from barnsite.office.staff import throttle
from barnsite.office.staff.models import Account, Role

ROLES = (
    (Role.READ_ONLY, "Sees cases, contracts and the change log, but no hardship papers. Changes nothing."),
    (Role.STAFF, "Works on cases and contracts, and sees hardship papers."),
    (Role.ADMINISTRATOR, "Does what staff do, and manages accounts and backups."),
)
PASSWORD_HINT = "At least 12 characters. A few unrelated words make a good one."


def _role_field() -> forms.ChoiceField:
    return forms.ChoiceField(choices=Role.choices, widget=forms.RadioSelect, initial=Role.STAFF)


def _reword(first: forms.Field, again: forms.Field, label: str) -> None:
    first.label, first.help_text = label, PASSWORD_HINT
    again.label, again.help_text = f"{label}, again", ""


class SignInForm(auth.AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request, "the view gives it"
        name = self.cleaned_data["username"]
        if not throttle.admit(name, self.request.META.get("REMOTE_ADDR", "")):
            raise ValidationError(f"There were too many tries. Wait {throttle.MINUTES} minutes.", "throttled")
        cleaned = super().clean()
        throttle.forgive(name)
        return cleaned

    def get_invalid_login_error(self) -> ValidationError:
        return ValidationError("The name or the password is wrong, or the account is switched off.")


class NewAccountForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    role = _role_field()

    class Meta:
        model = Account
        fields = ("username", "role")
        field_classes: ClassVar = {"username": auth.UsernameField}
        help_texts: ClassVar = {"username": "Such as Pat Lee. It is typed to sign in, and appears in the change log."}

    def __init__(self, *args: Any, first: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["password1"], self.fields["password2"], "Password" if first else "Temporary password")
        self.instance.password_is_temporary = not first
        if first:
            del self.fields["role"]
            self.instance.role = Role.ADMINISTRATOR


class StandingForm(forms.Form):
    role = _role_field()
    active = forms.BooleanField(
        label="May sign in", help_text="Untick it when they leave. Their changes stay in the log.", required=False
    )


class ResetForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["new_password1"], self.fields["new_password2"], "Temporary password")


class OwnPasswordForm(auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["old_password"].label = "Present password"
        _reword(self.fields["new_password1"], self.fields["new_password2"], "New password")

    def clean_new_password1(self) -> str:
        password: str = self.cleaned_data["new_password1"]
        if password == self.cleaned_data.get("old_password"):
            raise ValidationError("Choose one that differs from the present password.")
        return password


class LogFilter(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=200, widget=forms.TextInput({"type": "search"}))
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))
