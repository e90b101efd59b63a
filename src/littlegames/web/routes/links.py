"""Links to hand to another device, and their QR codes."""

import io

import segno
from fastapi import Request, Response

from littlegames.web.addresses import Addresses, Route
from littlegames.web.limits import RefusedError
from littlegames.web.tables.views import Json

from .guards import is_direct, is_from_this_computer

THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0", "::")


def links_to(place: str, request: Request, addresses: Addresses) -> Json:
    """The ways to a place on the page, such as "join/CODE", best first."""
    routes, reach = _routes(request, addresses)
    links = [{"link": f"{url}/#/{place}", "label": label} for url, label in routes]
    return {"link": links[0]["link"], "links": links, "reach": reach}


def address_for_this_computer(request: Request, addresses: Addresses) -> str | None:
    """For the server's own computer, the other address where its browser may hold a seat.

    A browser keeps its seats under the address that it used. So when a host opens their own
    invite by another address, the page finds no seat of theirs, and only this tells it.
    """
    if addresses.public or not is_from_this_computer(request, addresses):
        return None
    in_use = str(request.base_url).rstrip("/")
    return next((each for each in (addresses.for_host, addresses.here) if each != in_use), None)


def qr_code(place: str, request: Request, addresses: Addresses) -> Response:
    links = links_to(place, request, addresses)["links"]
    numbered = {str(number): each["link"] for number, each in enumerate(links)}
    if not (link := numbered.get(request.query_params.get("link", "0"))):
        raise RefusedError("there is no link with that number", 404)
    image = io.BytesIO()
    segno.make(link, micro=False).save(image, kind="svg", light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")


def _routes(request: Request, addresses: Addresses) -> tuple[list[Route], str]:
    if addresses.public:  # Its visitors are not told how the network behind it is laid out.
        local = addresses.networks if is_direct(request) else ()
        return [Route(addresses.public, "Anywhere"), *local], "anywhere"
    in_use = str(request.base_url).rstrip("/")
    if not addresses.networks:
        return [Route(in_use, "This computer")], "computer"
    if request.url.hostname in THIS_MACHINE:
        return list(addresses.networks), "network"
    others = [route for route in addresses.networks if route.url != in_use]
    return [Route(in_use, "The address you are using"), *others], "network"
