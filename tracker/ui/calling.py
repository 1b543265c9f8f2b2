"""Calling a handler that may or may not be a coroutine function."""

from collections.abc import Callable
from inspect import isawaitable
from typing import Any


async def call_and_wait(handler: Callable[..., object] | None, *arguments: Any) -> None:
    if handler and isawaitable(result := handler(*arguments)):
        await result
