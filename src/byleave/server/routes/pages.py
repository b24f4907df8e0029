"""The API's description. It loads nothing from elsewhere."""

from importlib.resources import files

from fastapi import Request, Response
from starlette.responses import HTMLResponse

from byleave.core.errors import NotFoundError
from byleave.server.reference import reference_page
from byleave.server.routing import Router, json_response

router = Router("pages", "", documented=False)

_POLICY = (
    "default-src 'none'; style-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_FOLDER = files("byleave.server") / "pages"
_ASSETS = {"plain.css": "text/css"}


@router.get("/openapi.json")
def get_openapi(request: Request) -> Response:
    return json_response(request.app.state.document())


@router.get("/docs")
def get_docs(request: Request) -> Response:
    return HTMLResponse(
        reference_page(request.app.state.document()), headers={"content-security-policy": _POLICY}
    )


@router.get("/pages/{name}")
def get_page_asset(name: str) -> Response:
    if name not in _ASSETS:
        raise NotFoundError("There is no such file; reload the page.")
    return Response((_FOLDER / name).read_bytes(), media_type=_ASSETS[name])
