"""Calls tools through Gangway as one of your product's users."""

from ._agent_tools import AgentTool
from ._async import AsyncGangway, AsyncUser
from ._errors import (
    ApprovalRequired,
    AuthorizationRequired,
    Conflict,
    ConnectorError,
    Forbidden,
    GangwayError,
    InvalidRequest,
    NotFound,
    OutcomeUnknown,
    RateLimited,
    Unauthenticated,
    Unavailable,
)
from ._sync import Gangway, User
from ._values import Link, Tool, ToolResult

__all__ = [
    "AgentTool",
    "ApprovalRequired",
    "AsyncGangway",
    "AsyncUser",
    "AuthorizationRequired",
    "Conflict",
    "ConnectorError",
    "Forbidden",
    "Gangway",
    "GangwayError",
    "InvalidRequest",
    "Link",
    "NotFound",
    "OutcomeUnknown",
    "RateLimited",
    "Tool",
    "ToolResult",
    "Unauthenticated",
    "Unavailable",
    "User",
]
