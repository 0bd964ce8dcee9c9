"""Reaches a Ray cluster, or starts a local one that talks to nothing but itself."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

import ray

_QUIET = {"RAY_USAGE_STATS_ENABLED": "0"}

# With this off, Ray listens on loopback alone, and does not look for a route to a public address.
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


@contextmanager
def connected(address: str | None) -> Iterator[None]:
    """Uses the caller's own connection to Ray, or else holds one open."""
    if ray.is_initialized():
        yield
        return
    address = address or os.environ.get("RAY_ADDRESS") or "local"
    with patch.dict(os.environ, _QUIET):
        try:
            if address == "local":
                _start_local()
            else:
                ray.init(address)
            yield
        finally:
            ray.shutdown()


def _start_local() -> None:
    # Ray's API server asks the clouds' metadata addresses which one it is on, even with usage
    # reports and the dashboard off. No setting stops that, and the job has no use for the server.
    # If a later Ray renames what is patched here, this fails rather than probes.
    with (
        patch.dict(os.environ, _LOOPBACK),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        patch("ray._private.node.Node.start_api_server"),
    ):
        ray.init("local", include_dashboard=False)
