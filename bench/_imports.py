"""A clerk who imports one small sheet after another, and what must hold of the imports and their jobs afterwards."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from bench._desk import ask

_CONTRACTS = 5
_HEADINGS = "Contract,Landowner,Practice,Signed,Fund,Cost,Award,Date paid,Paid\n"
_PADDING = (" " * 99 + "\n") * 320
"""It makes a file large enough to be left to a worker."""
_PART = '--edge\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'
_JOBS = "SELECT json_extract(arguments, '$.files[0]'), state, needs_telling FROM jobs_job"
_IMPORTED = """
    SELECT s.landowner, count(*), total(s.paid) FROM contracts_summary s WHERE s.landowner LIKE 'import-%' GROUP BY 1
"""
_UNDOABLE = "SELECT json_extract(files, '$[0]') FROM contracts_import JOIN imports_batch ON record_id = id"


@dataclass
class Importer:
    """Each sheet bears a mark, as its file's name and its landowner."""

    number: int
    by_worker: bool
    sent: int = 0
    acknowledged: list[str] = field(default_factory=list)

    def write(self, port: int) -> tuple[int, str]:
        self.sent += 1
        mark = f"import-{self.number}-{self.sent}"
        rows = (f"{mark}-{n},{mark},Waterway,3/10/2025,Bond,1000,700,6/16/2025,100\n" for n in range(_CONTRACTS))
        sheet = _HEADINGS + "".join(rows) + _PADDING * self.by_worker
        body = _PART.format("import", "", "") + _PART.format("files", f'; filename="{mark}.csv"', sheet) + "--edge--"
        status, page = ask(port, "/cost-share/import/", body.encode(), "multipart/form-data; boundary=edge")
        if status == 302:
            self.acknowledged.append(mark)
        return status, page


def audit_imports(folder: Path, importers: list[Importer]) -> dict[str, int]:
    """Of an office that has been started again since it was last killed."""
    with closing(sqlite3.connect(folder / "office.sqlite3")) as database:
        kept = {mark: (count, cents) for mark, count, cents in database.execute(_IMPORTED)}
        undoable = {Path(file).stem for (file,) in database.execute(_UNDOABLE)}
        jobs = [(Path(file).stem, state, is_told) for file, state, is_told in database.execute(_JOBS)]
    done = {mark for mark, state, _ in jobs if state == "done"}
    interrupted = sum(state == "interrupted" and is_told for _, state, is_told in jobs)
    told = [(importer, mark) for importer in importers for mark in importer.acknowledged]
    partial = sum(each != (_CONTRACTS, _CONTRACTS * 10_000) for each in kept.values())
    return {
        "imports": len(told),
        "imports by a worker": sum(importer.by_worker for importer, _ in told),
        "lost": sum(mark not in kept for _, mark in told),
        "halves": partial + len(kept.keys() ^ undoable),
        "interrupted": interrupted,
        "wrong jobs": len(kept.keys() ^ done) + len(jobs) - len(done) - interrupted,
    }
