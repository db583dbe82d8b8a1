"""The ranked list, for the packet of the committee's meeting."""

from collections.abc import Iterator, Sequence
from datetime import date

from barnsite import __version__
from barnsite.core.words import long_date
from barnsite.costshare.ranking import Purse, RankedApplicant, Ranking, Reach
from barnsite.costshare.year_dates import law_of_the_day
from barnsite.reports.papers.tree import (
    Aside,
    Blank,
    Block,
    Callout,
    Column,
    Heading,
    Items,
    Link,
    Paper,
    Paragraph,
    Strong,
    Table,
    Text,
    Title,
    Tone,
)
from barnsite.reports.year import inquiry_words as words

_TONES: dict[Reach, Tone] = {Reach.FITS: "good", Reach.SHORT: "bad"}
_FUNDS = ("Allocated", "Committed", "Approved, not signed", "Left")
_DUTIES = ("ATCP 50.40(5)", "ATCP 50.38")


def ranking_paper(ranking: Ranking, county: str, as_of: date) -> Paper:
    title = f"Cost-share inquiries for {ranking.year}"
    committee = f"{county} County land conservation committee" if county else "Land conservation committee"
    law = law_of_the_day(as_of)
    duties = [law.provision(cite) for cite in _DUTIES if cite in law]
    blocks: list[Block] = [
        Title(title, committee, f"Ranked against the money left on {long_date(as_of)}"),
        *_funds(ranking, as_of),
        *_ranked(ranking.ranked),
        *_unranked(ranking),
        *_scores(ranking.ranked),
        Heading("The committee's part"),
        Items([(f"{duty.summary.removesuffix('.')} (", Link(duty.cite, duty.url), ").") for duty in duties]),
    ]
    return Paper(title, blocks, f"barnsite {__version__} · as of {long_date(as_of)}")


def _funds(ranking: Ranking, as_of: date) -> Iterator[Block]:
    def row(purse: Purse) -> list[Text]:
        sums = (purse.allocated, purse.committed, purse.promised, purse.left)
        return [str(purse.pot), *("unknown" if amount is None else str(amount) for amount in sums)]

    if ranking.purses:
        yield Heading("Money left")
        yield Table([Column("Fund"), *(Column(each, figures=True) for each in _FUNDS)], list(map(row, ranking.purses)))
    if warnings := list(words.warnings(ranking, as_of)):
        yield Callout("open", "Take care", "\n".join(warnings))


def _ranked(ranked: Sequence[RankedApplicant]) -> Iterator[Block]:
    yield Heading("Ranked list")
    if not ranked:
        yield Paragraph("No inquiry is ready for the committee.")
        return
    scored = bool(ranked[0].applicant.marks)
    columns = [
        *(
            Column("No.", 5, figures=True),
            Column("Landowner, practices", 30),
            *[Column("Score", 8, figures=True)] * scored,
        ),
        *(Column("Grant", 17), Column("Money", 27), Column("Decision", 13)),
    ]
    yield Paragraph(Aside(words.method(scored=scored)), introduces=True)
    yield Table(columns, [_row(row, scored=scored) for row in ranked])


def _row(row: RankedApplicant, *, scored: bool) -> list[Text]:
    applicant, (verdict, detail) = row.applicant, words.reach(row)
    visit = "" if applicant.visited_on else "\nNot yet visited"
    about = Aside(f"\n{applicant.practices}\nAsked {long_date(applicant.received_on)}{visit}")
    score: Text = (str(applicant.score), Aside("\ntied" if row.tied else ""))
    asks = tuple((f"{amount}\n", Aside(f"{pot}\n")) for pot, amount in applicant.asks.items())
    money = Strong(verdict, _TONES.get(row.reach, "open")), Aside(f"\n{detail}")
    return [str(row.rank), (Strong(applicant.landowner), about), *[score] * scored, asks, money, Blank("yes or no", 9)]


def _unranked(ranking: Ranking) -> Iterator[Block]:
    if ranking.unranked:
        yield Heading("Not ready to be ranked")
        yield Items([(Strong(f"{each.landowner}. "), words.gaps(each)) for each in ranking.unranked])


def _scores(ranked: Sequence[RankedApplicant]) -> Iterator[Block]:
    if not (ranked and (sheet := ranked[0].applicant.marks)):
        return
    yield Heading("How the scores add up")
    yield Items([f"{mark.criterion}: up to {mark.most}" for mark in sheet], "number")
    rows = [
        (f"{row.rank}. {each.landowner}", " + ".join(str(mark.points) for mark in each.marks), str(each.score))
        for row in ranked
        for each in [row.applicant]
    ]
    yield Table([Column("Landowner", 45), Column("Points, in that order", 45), Column("Score", 10, figures=True)], rows)
