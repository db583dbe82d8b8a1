"""The pages on which the office keeps its layers."""

from django.contrib import messages
from django.db import transaction
from django.db.models import F
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from barnsite.core.messages import in_words
from barnsite.core.words import listed, some_of
from barnsite.files.layers.datasets import LayerError
from barnsite.office.cases.models import Revision
from barnsite.office.maps.layers.checking import check_layer
from barnsite.office.maps.layers.forms import ImageryForm, LayerForm, UploadForm
from barnsite.office.maps.layers.opening import others_in_its_file
from barnsite.office.maps.layers.picture import picture_of
from barnsite.office.maps.layers.uploads import put_in_use, take_upload
from barnsite.office.maps.models import CountyLayer, Imagery, LayerRole, layers_of
from barnsite.office.paths import Data
from barnsite.office.web import is_autosave, who
from barnsite.reports.maps.drawing import svg_of


@require_safe
def layers(request: HttpRequest) -> HttpResponse:
    everything = list(CountyLayer.objects.order_by("county", "-ready"))
    counties = {
        county: [
            (role, [each for each in everything if (each.county, each.role) == (county, role)]) for role in LayerRole
        ]
        for county in dict.fromkeys(layer.county for layer in everything)
    }
    return render(request, "maps/layers.html", {"counties": counties})


def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        latest = CountyLayer.objects.order_by("uploaded_at").last()
        initial = {"county": latest.county if latest else ""} | request.GET.dict()
        return render(request, "maps/upload.html", {"form": UploadForm(initial=initial)})
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        county, role, files = (form.cleaned_data[key] for key in ("county", "role", "upload"))
        try:
            address = take_upload(county, role, files, form.how, who(request)).get_absolute_url()
        except LayerError as error:
            form.add_error("upload", f"{listed(list(files)[:6])}: {in_words(str(error))}")
        else:
            return HttpResponse(headers={"HX-Redirect": address}) if is_autosave(request) else redirect(address)
    return render(request, "maps/upload.html", {"form": form}, status=422)


def layer(request: HttpRequest, pk: int) -> HttpResponse:
    layer = get_object_or_404(CountyLayer, pk=pk)
    in_use = layers_of(layer.county).get(layer.role, layer)
    form = LayerForm(request.POST if request.method == "POST" else None, layer, in_use.block, others_in_its_file(layer))
    if form.is_valid():
        try:
            checked = check_layer(layer.county, layer.role, form.block)
            form.put_to_the_user(checked.queries)
        except LayerError as error:
            form.refuse(error)
        if not form.errors:
            remarks = [*checked.remarks, *_still_taken_for_complete(in_use, form.block)]
            put_in_use(layer, form.block, checked.account)
            messages.success(
                request,
                f"{layer}: in use. A case that is already mapped keeps its earlier layer until you update its map.",
            )
            for remark in remarks:
                messages.warning(request, in_words(remark))
            return redirect("maps:layers")
    return render(request, "maps/layer.html", {"layer": layer, "form": form}, status=422 if form.errors else 200)


def _still_taken_for_complete(layer: CountyLayer, block: Data) -> list[str]:
    """A case cannot tell the office's word from its own, so the office is told which cases rest on it."""
    if not layer.block.get("complete") or block.get("complete"):
        return []
    in_site = {f"data__site__{layer.role}__{key}": layer.block[key] for key in ("file", "complete")}
    resting = Revision.objects.filter(number=F("case__number"), case__frozen=False, **in_site).select_related("case")
    names = some_of(str(revision.case) for revision in resting)
    advice = "Check “Is the map complete?” on the map of each."
    return [f"These cases still treat the layer as complete: {names}. {advice}"] if names else []


@require_safe
def picture(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        return HttpResponse(svg_of(picture_of(get_object_or_404(CountyLayer, pk=pk))), "image/svg+xml")
    except LayerError:
        raise Http404 from None


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    layer = get_object_or_404(CountyLayer, pk=pk)
    layer.delete()
    messages.success(request, f"{layer}: removed. The cases that were measured on it keep it.")
    return redirect("maps:layers")


def imagery(request: HttpRequest) -> HttpResponse:
    initial = model_to_dict(Imagery.objects.first() or Imagery())
    form = ImageryForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with transaction.atomic():
            Imagery.objects.all().delete()
            if form.cleaned_data["address"]:
                Imagery.objects.create(**form.cleaned_data)
        messages.success(request, f"Imagery is {'on' if form.cleaned_data['address'] else 'off'}.")
        return redirect("maps:imagery")
    return render(request, "maps/imagery.html", {"form": form}, status=422 if form.errors else 200)
