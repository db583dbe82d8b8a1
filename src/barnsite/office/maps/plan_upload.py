"""The page on which an engineer's site plan is uploaded, to give the structures their outlines."""

from django.http import QueryDict

from barnsite.core.words import listed, quoted, some_of
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.footprints import outline_questions, read_footprints
from barnsite.files.layers.layer import OpenLayer
from barnsite.office.cases.models import Case
from barnsite.office.maps.case_uploads import CaseUpload
from barnsite.office.maps.edits.layer_blocks import with_block
from barnsite.office.maps.edits.omitted import typed_in_words, without_what_is_lost
from barnsite.office.maps.edits.request import Edited
from barnsite.office.maps.edits.revised_plans import TYPED_FOR_IT, following_new_outlines, last_outlines
from barnsite.office.maps.edits.standing import noting_edits
from barnsite.office.maps.layers.forms import UploadForm
from barnsite.office.maps.layers.uploads import stored_layer
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data, with_value
from barnsite.siting.documents.site import StructureLayer

ROLE = "structures"


class PlanUploadForm(UploadForm):
    county = role = None  # type: ignore[assignment]

    @property
    def measured(self) -> list[str]:
        """The structures that are ticked as having distances that were measured for this plan."""
        return self.data.getlist("measured") if isinstance(self.data, QueryDict) else []


def _with_plan(case: Case, survey: Survey, form: PlanUploadForm) -> Edited:
    ids, remarks = list(survey.structures), []

    def try_out(layer: OpenLayer) -> None:
        given = StructureLayer.model_validate({"file": layer.key})
        if asked := [quoted(question.id) for question in outline_questions(layer, given, ids)]:
            remarks.append(f"Choose the outline of {listed(asked)} under “Structures”.")
            return
        footprints, others = read_footprints(layer, given, ids, {})
        if not footprints:
            shown = f" It shows {some_of(others)}." if others else ""
            raise LayerError(f"The plan shows none of the application's structures by name.{shown}")
        if lacking := [quoted(id_) for id_ in ids if id_ not in footprints]:
            remarks.append(f"It does not show {listed(lacking, 'or')}.")

    stored = stored_layer(survey.county, ROLE, form.cleaned_data["upload"], form.how, try_out, indexed=False)
    measured = [id_ for id_ in ids if id_ in form.measured]
    data = with_value(with_block(survey.data, ROLE, stored.block), TYPED_FOR_IT, measured or None)
    edited = Edited(data, f"Took the structures' outlines from {stored.name}", remarks=tuple(remarks))
    earlier = last_outlines(case, survey)
    edited = following_new_outlines(earlier, without_what_is_lost(survey, earlier, edited))
    return noting_edits(survey, earlier, edited)[0]


def _typed(case: Case, survey: Survey) -> Data:
    """The structures whose typed distances were given for an earlier outline."""
    earlier = last_outlines(case, survey)
    typed = {id_: typed_in_words(structure) for id_, structure in survey.structures.items() if id_ in earlier}
    return {"typed": {id_: words for id_, words in typed.items() if words}}


page = CaseUpload(ROLE, "maps/plan_upload.html", PlanUploadForm, _with_plan, _typed).page
