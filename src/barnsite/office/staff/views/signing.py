"""Signing in, and one's own password."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.views import LoginView
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from barnsite.office.staff import accounts, throttle
from barnsite.office.staff.access import account_of, needs_sign_in
from barnsite.office.staff.forms import OwnPasswordForm, SignInForm
from barnsite.office.staff.models import Account
from barnsite.office.web import refused


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "staff/sign_in.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if account_of(request) or not needs_sign_in(request):
            return redirect(self.get_success_url())
        if not Account.objects.exists():
            reason = "To be reached through a proxy it needs one, which is made on the machine that it runs on."
            return refused(request, "This office has no accounts", reason, status=403)
        return super().get(request, *args, **kwargs)

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code, response["Retry-After"] = 429, throttle.MINUTES * 60
        return response


def password(request: HttpRequest) -> HttpResponse:
    if not (account := account_of(request)):
        return redirect("staff:accounts")
    form = OwnPasswordForm(account, request.POST if request.method == "POST" else None)
    if form.is_valid():
        accounts.set_password(account, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, account)
        messages.success(request, "Your password is changed, and you are signed out everywhere else.")
        return redirect("/")
    return render(request, "staff/password.html", {"form": form})
