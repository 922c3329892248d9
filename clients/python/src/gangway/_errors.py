from typing import Any


class GangwayError(Exception):
    """A refusal or a failure. `code` is one of the API's, and the message names the remedy."""

    def __init__(self, code: str, message: str, details: dict[str, Any] | None = None) -> None:
        # All three are passed on, so that the error can be pickled, as task queues do.
        super().__init__(code, message, details)
        self.code = code
        self.message = message
        self.details = details or {}

    def __str__(self) -> str:
        return self.message

    @property
    def retry_after(self) -> int | None:
        """How many seconds to wait before another try, if the server has said."""
        return self.details.get("retryAfterSeconds")


class AuthorizationRequired(GangwayError):
    """The user has to connect an account."""

    @property
    def connector(self) -> str:
        return str(self.details["connector"])

    @property
    def account_id(self) -> str | None:
        """Which account, if the user has several there."""
        return self.details.get("accountId")


class ApprovalRequired(GangwayError):
    """A card has to be answered."""

    @property
    def card_id(self) -> str:
        return str(self.details["cardId"])


class InvalidRequest(GangwayError):
    """The request is not valid, or is too large."""


class Unauthenticated(GangwayError):
    """The service token is wrong or was revoked."""


class Forbidden(GangwayError):
    """It is not allowed, or its approval was not given."""


class NotFound(GangwayError):
    """It does not exist, or policy hides it."""


class Conflict(GangwayError):
    """A key is in use, or a card was already answered."""


class RateLimited(GangwayError):
    """Wait for `retry_after`."""


class OutcomeUnknown(GangwayError):
    """The call may have run. Send it again only with the same idempotency key."""


class ConnectorError(GangwayError):
    """The connector does not work. An admin can probe it."""


class Unavailable(GangwayError):
    """Gangway could not be reached, or cannot serve the request just now."""


_BY_CODE: dict[str, type[GangwayError]] = {
    "authorization_required": AuthorizationRequired,
    "approval_required": ApprovalRequired,
    "invalid_request": InvalidRequest,
    "too_large": InvalidRequest,
    "unauthenticated": Unauthenticated,
    "forbidden": Forbidden,
    "not_found": NotFound,
    "tool_missing": NotFound,
    "conflict": Conflict,
    "rate_limited": RateLimited,
    "outcome_unknown": OutcomeUnknown,
    "auth_expired": ConnectorError,
    "config_error": ConnectorError,
    "unreachable": ConnectorError,
    "unavailable": Unavailable,
}


def error(code: str, message: str, **details: Any) -> GangwayError:
    return _BY_CODE.get(code, GangwayError)(code, message, details)
