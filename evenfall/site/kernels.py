"""The Python processes behind the pages."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from traitlets import default

_SPARES = 2
# A new spare waits, so that it does not slow down the page that took the last one.
_REFILL_SECONDS = 2.5
_WARM_UP = [
    "--IPKernelApp.exec_lines=import evenfall.site.warm_up; evenfall.site.warm_up.warm_up()",
    "--HistoryManager.enabled=False",
]


class ThisPythonOnly(KernelSpecManager):
    """Another environment's `python3` kernel might not have Evenfall."""

    @default("kernel_dirs")
    def _no_folders(self) -> list[str]:
        return []


class SpareKernels(AsyncMappingKernelManager):
    """Keeps kernels waiting with Evenfall imported. Voila's own pools would need one for every page."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._spares: deque[str] = deque()
        self._refill: asyncio.Task[None] | None = None
        self._queries: dict[str, str] = {}  # of each kernel's page
        self._starting: list[str] = []
        # It is given a new page's query and those of the open ones, and raises if there is no room.
        self.check_room_for: Callable[[str, Sequence[str]], None] = lambda query, open_queries: None

    def refill(self, delay: float = 0) -> None:
        if self._refill is None or self._refill.done():
            self._refill = asyncio.create_task(self._start_spares(delay))

    async def _start_spares(self, delay: float) -> None:
        while len(self._spares) < _SPARES:
            await asyncio.sleep(delay)
            self._spares.append(await super().start_kernel(path=ApiPath(""), extra_arguments=_WARM_UP))
            delay = _REFILL_SECONDS

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        query = options.get("env", {}).get("QUERY_STRING", "")
        self._queries = {kernel_id: old for kernel_id, old in self._queries.items() if kernel_id in self}
        self.check_room_for(query, [*self._queries.values(), *self._starting])
        self._starting.append(query)
        try:
            kernel_id = await self._spare_or_new(options)
        finally:
            self._starting.remove(query)
        self._queries[kernel_id] = query
        return kernel_id

    async def _spare_or_new(self, options: dict[str, Any]) -> str:
        self.refill(_REFILL_SECONDS)
        while self._spares:
            if (kernel_id := self._spares.popleft()) in self:
                self.get_kernel(kernel_id).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]
                return kernel_id
        return await super().start_kernel(**options)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id not in self._spares:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    async def shutdown_all(self, now: bool = False) -> None:  # type: ignore[override]
        if self._refill:
            self._refill.cancel()
        await super().shutdown_all(now)
