from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from ._json import dumps

Json = dict[str, Any]


def time_of(text: str) -> datetime:
    return datetime.fromisoformat(text.replace("Z", "+00:00"))


@dataclass(frozen=True)
class Link:
    """Where a user connects or approves. Send `url` to them alone, and never to a model."""

    kind: Literal["connect", "approval"]
    url: str = field(repr=False)
    expires_at: datetime
    connector: str | None = None
    consent_id: str | None = None
    card_id: str | None = None

    @classmethod
    def read(cls, body: Json) -> "Link":
        ids = (body.get(name) for name in ("connector", "consent_id", "card_id"))
        return cls(body["kind"], body["url"], time_of(body["expires_at"]), *ids)


@dataclass(frozen=True)
class Tool:
    path: str
    name: str
    alias: str
    """A name for a model: unique, lasting, and of a form that every provider takes."""
    description: str
    input_schema: Json
    read_only: bool
    asks: Literal["always", "sometimes", "never"]
    """Whether its calls wait for approval. `sometimes` depends on the arguments."""

    @classmethod
    def read(cls, body: Json) -> "Tool":
        keys = ("path", "name", "alias", "description", "inputSchema", "readOnly", "asks")
        return cls(*(body[key] for key in keys))


def _block_text(block: Json) -> str:
    resource = block.get("resource")
    holder = resource if isinstance(resource, dict) else block
    text, uri = holder.get("text"), holder.get("uri")
    if isinstance(text, str):
        return text
    return f"[{block['type']}{f' {uri}' if uri else ''}, not shown]"


@dataclass(frozen=True)
class ToolResult:
    content: list[Json]
    """MCP content blocks."""
    structured_content: Any
    is_error: bool
    """The tool ran, and failed."""
    truncated: bool
    session_lost: bool

    @classmethod
    def read(cls, body: Json) -> "ToolResult":
        flags = (bool(body.get(key)) for key in ("isError", "truncated", "sessionLost"))
        return cls(body["content"], body.get("structuredContent"), *flags)

    @property
    def text(self) -> str:
        """Its text, or else its structured content. Pictures and files are only named."""
        texts = [_block_text(block) for block in self.content]
        has_text = any(block["type"] == "text" for block in self.content)
        if self.structured_content is not None and not has_text:
            texts.append(dumps(self.structured_content))
        return "\n".join(texts)
