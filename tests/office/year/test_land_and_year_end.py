"""A contract's map, and the year's end in the office."""

import io
import re

import pytest
from django.utils import timezone
from python_calamine import CalamineWorkbook

from barnsite.costshare.year_dates import law_of_the_day
from barnsite.costshare.year_end import year_end
from barnsite.office.contracts import drafting, funds
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.records import records
from barnsite.office.maps.demo import fill_demo as fill_maps
from barnsite.office.sections import sections
from barnsite.reports.year import words
from tests.office.pages import assert_no_raw_keys, downloaded


@pytest.fixture
def map_of(visit):
    return lambda **terms: visit(f"{drafting.start(terms).get_absolute_url()}map/")


def test_a_contracts_parcel_is_drawn_from_the_offices_layer(map_of):
    assert "no parcels for Vernon County" in map_of(county="Vernon", parcels=["099004670000"])
    fill_maps()
    page = map_of(parcels=["099-00467-0000"], complete_by="soon")
    assert re.search(r"<svg.*099004670000.*</svg>", page, re.DOTALL)
    assert "1 parcel" in page
    assert "No parcel is named" in map_of(county="Vernon")
    assert "county is not known" in map_of(county="Vermon", parcels=["099004670000"])
    mistyped = map_of(county="Vernon", parcels=["099004670000", "<i>77"])
    assert "has no parcel &quot;&lt;i&gt;77" in mistyped
    assert_no_raw_keys(mistyped)


def test_a_contract_links_to_its_map_and_to_its_inquiry(estimated, decide, visit):
    decide(inquiry := estimated())
    page = visit(inquiry.draft.get_absolute_url())
    assert f'href="{inquiry.draft.get_absolute_url()}map/"' in page
    assert f'href="{inquiry.get_absolute_url()}"' in page


def test_the_page_and_the_workbook_agree_with_a_replay_of_every_contract(client, visit):
    for section in sections():
        section.fill_demo()
    for year in {pot.year for pot in funds.allocations()}:
        documents = (record.document for record in records(Contract.objects.all()))
        end = year_end(documents, funds.allocations(), year, law_of_the_day(timezone.localdate()))
        page = visit("/year-end/", year=year)
        for errand in {each.errand for each in end.loose_ends}:
            assert f"{words.ERRANDS[errand].heading}: {words.sum_of(end.to_do(errand))}" in page
        book = CalamineWorkbook.from_filelike(io.BytesIO(downloaded(client.get("/year-end/year.xlsx", {"year": year}))))
        assert book.get_sheet_by_name("By practice").to_python()[-1][4] == end.report.total.paid.dollars
    assert [problem for section in sections() for problem in section.problems()] == []


def test_approved_drafts_are_pointed_out_before_money_is_given_away(estimated, decide, visit):
    decide(inquiry := estimated())
    assert "has approved 1 draft" in visit("/year-end/", year=inquiry.year)


@pytest.mark.parametrize("year", ["", "0", "abc", "2000", "99999"])
def test_any_year_has_a_page(visit, year):
    assert "For the annual report" in visit("/year-end/", year=year)
    assert "Ranked list" in visit("/inquiries/ranking/", year=year)
