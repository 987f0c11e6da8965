"""The numba decorators, and the records in which kernels keep settings and state.

A record lives in an array of length one, so that Python and kernels change the same memory.
"""

import functools
import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs

from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import Settings

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function to be inlined. It counts no references: it must not make or return arrays.

    Without fastmath it gives the same bits alone, in a node, as inlined, in the trial engine.
    """
    return _compile(function, _nrt=False, forceinline=True)


def list_kernel(function: Function) -> Function:
    """A `kernel` that takes borrowing lists, and so can be called only from compiled code."""
    return _compile(function, _nrt=False, forceinline=True, no_cpython_wrapper=True)


def allocating_kernel(function: Function) -> Function:
    """Compile a function that may make or return arrays, or use lists."""
    return _compile(function, _nrt=True)


def _compile(function: Function, **options: bool) -> Function:
    users_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_folder(users_folder, function.__module__.partition(".")[0])
    try:
        return cast(Function, numba.njit(cache=True, error_model="numpy", **options)(function))
    except RuntimeError:
        raise UserError(
            f"cannot keep compiled code in {numba.config.CACHE_DIR}; set NUMBA_CACHE_DIR to a"
            " folder that you may write to"
        ) from None
    finally:
        numba.config.CACHE_DIR = users_folder


@functools.cache
def _cache_folder(users_folder: str, package: str) -> str:
    """Named by all kernel sources, because numba misses a change to a callee in another file."""
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for name in sorted({"khepera_driver", package}):
        for source in sorted(Path(sys.modules[name].__path__[0]).rglob("*.py")):
            if __name__.encode() in (text := source.read_bytes()):
                digest.update(text)
    root = Path(users_folder or platformdirs.user_cache_dir("alec_ros"))
    return str(root / digest.hexdigest()[:16])


def record_type(**fields: Any) -> np.dtype:
    """A dtype whose fields read as attributes, in Python as in kernels."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def record(**values: float) -> np.ndarray:
    """One record that holds `values`, each with the type of its value."""
    layout = record_type(**{name: type(value) for name, value in values.items()})
    return np.array([tuple(values.values())], layout)


def settings_record(settings: Settings, **overrides: float) -> np.ndarray:
    """The numbers of `settings` as a record, so that kernels use the declared names."""
    numbers = {
        name: kind(getattr(settings, name))
        for name, field in type(settings).model_fields.items()
        if (kind := field.annotation) in (bool, int, float)
    }
    return record(**numbers | overrides)
