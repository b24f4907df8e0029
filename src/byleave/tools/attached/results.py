"""What an attached server answered, as text."""

import msgspec
from mcp import types

_MAX_CHARS = 2_000_000


def text_of(result: types.CallToolResult) -> str:
    """Not yet masked."""
    text = "\n".join(map(_part, result.content))
    if not result.content and result.structured_content is not None:
        text = msgspec.json.format(msgspec.json.encode(result.structured_content)).decode()
    if len(text) > _MAX_CHARS:
        # At a line's end, so that no secret is cut to a piece that masking would miss.
        kept = text[:_MAX_CHARS].rpartition("\n")[0]
        text = f"{kept}\n({len(text) - len(kept):,} more characters left out)"
    return text.replace("\0", "")


def _part(part: types.ContentBlock) -> str:
    if isinstance(part, types.TextContent):
        return part.text
    if isinstance(part, types.ResourceLink):
        return f"{part.name}: {part.uri}"
    if isinstance(part, types.EmbeddedResource):
        if isinstance(part.resource, types.TextResourceContents):
            return part.resource.text
        return f"(binary content of {part.resource.uri} left out)"
    return f"({part.type} left out)"
