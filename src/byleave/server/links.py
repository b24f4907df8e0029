"""The server's own address, for the links that it hands out."""

from fastapi import Request


def base_url(request: Request) -> str:
    """A link goes only to the caller who asked for it, so a false Host misleads no one else."""
    configured: str = request.app.state.site.settings.server.url
    return (configured or str(request.base_url)).rstrip("/")
