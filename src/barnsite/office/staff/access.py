"""The gate before every view."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import resolve
from django.utils.deprecation import MiddlewareMixin

from barnsite.office import sections
from barnsite.office.staff.models import Account, Role
from barnsite.office.staff.routes import ROUTES
from barnsite.office.staff.safety import daily
from barnsite.office.web import is_autosave, refused

_SAFE_METHODS = ("GET", "HEAD")
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP")
_BEFORE_A_NEW_PASSWORD = ("staff:password", "staff:sign_out")


def account_of(request: HttpRequest) -> Account | None:
    user = getattr(request, "user", None)
    return user if isinstance(user, Account) else None


def is_read_only(request: HttpRequest) -> bool:
    account = account_of(request)
    return account is not None and account.role == Role.READ_ONLY


def needs_sign_in(request: HttpRequest) -> bool:
    """Whether the office has accounts, or is reached from beyond this machine."""
    relayed = any(header in request.headers for header in _PROXY_HEADERS)
    return bool(settings.PUBLIC_URL or relayed or account_of(request) or Account.objects.exists())


def _is_declared_for(account: Account | None, route: str, method: str | None = "GET") -> bool:
    access, role = ROUTES.get(route), account.role if account else None
    return access is not None and role in (access.get if method in _SAFE_METHODS else access.post)


class AccessGate(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if not needs_sign_in(request):
            return None
        assert request.resolver_match, "a view was found"
        account, route = account_of(request), request.resolver_match.view_name
        if account and account.password_is_temporary and route not in _BEFORE_A_NEW_PASSWORD:
            return _send_away(request, redirect("staff:password"))
        if _is_declared_for(account, route, request.method):
            return None
        if not account:
            return _send_away(request, redirect_to_login(request.get_full_path()))
        reason = f"Your role is {account.role}. Ask the office's administrator if you need more."
        return refused(request, "This is not open to you", reason, status=403)


def _send_away(request: HttpRequest, elsewhere: HttpResponse) -> HttpResponse:
    """Only a plain visit is redirected: a form or a script would take the other page for success."""
    if request.method in _SAFE_METHODS and not is_autosave(request):
        return elsewhere
    return refused(request, "You are signed out", "Nothing was changed. Go back, reload, and sign in.", status=403)


def frame(request: HttpRequest) -> dict[str, object]:
    """What every template knows of its reader. The top bar keeps only the links that they may follow."""
    context, account = sections.navigation(request), account_of(request)
    is_open = not needs_sign_in(request)
    links = context["navigation"]
    assert isinstance(links, list)
    return context | {
        "navigation": [link for link in links if is_open or _is_declared_for(account, resolve(link[1]).view_name)],
        "signed_in": account,
        "without_accounts": is_open,
        "daily_backups": daily.of(settings.DATA_DIR),
        "read_only": is_read_only(request),
        "administrator": is_open or (account is not None and account.role == Role.ADMINISTRATOR),
    }
