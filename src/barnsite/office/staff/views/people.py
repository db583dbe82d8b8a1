"""An administrator's pages for the accounts."""

from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from barnsite.office.staff import accounts
from barnsite.office.staff.access import account_of
from barnsite.office.staff.forms import ROLES, NewAccountForm, ResetForm, StandingForm
from barnsite.office.staff.models import Account, Role


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    return render(request, "staff/accounts.html", {"accounts": Account.objects.all(), "roles": ROLES})


def new(request: HttpRequest) -> HttpResponse:
    """The first account is an administrator's, and whoever makes it is signed in with it."""
    first = account_of(request) is None
    form = NewAccountForm(request.POST if request.method == "POST" else None, first=first)
    if form.is_valid():
        account = form.save(commit=False)
        try:
            accounts.add(account)
        except ValidationError as error:
            form.add_error(None, error.messages)
        else:
            if first:
                login(request, account)
            told = "From now on, everybody signs in." if first else "Give them the temporary password yourself."
            messages.success(request, f"{account} has an account. {told}")
            return redirect("staff:accounts")
    return render(request, "staff/new_account.html", {"form": form, "roles": ROLES})


def standing(request: HttpRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=pk)
    if request.method != "POST":
        return _page(request, account)
    form = StandingForm(request.POST)
    if form.is_valid():
        try:
            accounts.set_standing(account, form.cleaned_data["role"], active=form.cleaned_data["active"])
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, f"The account of {account} is saved.")
            stepped_down = account == account_of(request) and account.role != Role.ADMINISTRATOR
            return redirect("/" if stepped_down else "staff:accounts")
    return _page(request, account, standing=form)


@require_POST
def reset_password(request: HttpRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=pk)
    form = ResetForm(account, request.POST)
    if not form.is_valid():
        return _page(request, account, reset=form)
    accounts.set_password(account, form.cleaned_data["new_password1"], temporary=True)
    messages.success(request, f"{account} has a temporary password, and must choose another at the next sign-in.")
    return redirect("staff:accounts")


def _page(request: HttpRequest, account: Account, **sent: object) -> HttpResponse:
    standing = StandingForm(initial={"role": account.role, "active": account.is_active})
    context = {"account": account, "roles": ROLES, "standing": standing, "reset": ResetForm(account)}
    return render(request, "staff/account.html", context | sent)
