"""Using a real server as a browser without scripts would."""

import re
from html import unescape

import httpx


class Visitor(httpx.Client):
    def __init__(self, address, **options):
        super().__init__(base_url=address, follow_redirects=True, trust_env=False, timeout=300, **options)

    def submit(self, page, fields=None, *, to=None, files=None):
        """Send a form of a page that was fetched, with the page's hidden fields."""
        hidden = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', page.text)
        data = {name: unescape(value) for name, value in hidden} | (fields or {})
        origin = f"{page.url.scheme}://{page.url.netloc.decode()}"
        return self.post(to or page.url, data=data, files=files, headers={"Origin": origin})

    def sign_in(self, name, password):
        return self.submit(self.get("/sign-in/"), {"username": name, "password": password})

    def offer_backup(self, archive):
        """The page that asks whether to restore it."""
        files = {"file": (archive.name, archive.read_bytes())}
        return self.submit(self.get("/office/backup/"), to="/office/backup/upload/", files=files)

    def listed_backups(self):
        """The addresses at which they are restored, newest first."""
        return re.findall(r'href="(/office/backup/restore/[^"]+)"', self.get("/office/backup/").text)
