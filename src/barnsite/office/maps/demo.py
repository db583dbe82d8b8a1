"""The sample office's layers, and its two mapped farms."""

from django.core.files import File

from barnsite.files.documents.loading import load
from barnsite.files.examples import EXAMPLES
from barnsite.office.cases.exchange import import_application
from barnsite.office.cases.models import Case
from barnsite.office.forms.canonical import canonical
from barnsite.office.maps.layers.checking import check_layer
from barnsite.office.maps.layers.uploads import put_in_use, take_upload
from barnsite.office.maps.models import LayerRole

_FILE_KEYS = ("layer", "crs")


def fill_demo() -> None:
    hillside = load(EXAMPLES / "hillside" / "farm.yaml")
    for role, block in canonical(hillside)["site"].items():
        if role in LayerRole.values and isinstance(block, dict):
            path = hillside.folder.file(block["file"])
            with path.open("rb") as file:
                how = {key: block[key] for key in _FILE_KEYS if key in block}
                layer = take_upload("Vernon", role, {path.name: File(file)}, how)
            answered = {key: value for key, value in block.items() if key != "facility"} | layer.block
            put_in_use(layer, answered, check_layer("Vernon", role, answered).account)
    for loaded in (load(EXAMPLES / "dairy" / "farm.yaml"), hillside):
        if not Case.objects.filter(name=loaded.source.data["name"]).exists():
            import_application(loaded, note="Imported from the examples")
