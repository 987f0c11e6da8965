"""Lists that compiled code takes without unpacking their items again at every call."""

from collections.abc import Sequence
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from khepera_driver.support.compiled import allocating_kernel


def borrowing_list(items: Sequence[Any], kind: Any) -> Any:
    """A list of items of the numba type `kind`. The caller must keep the items alive.

    Counting the references to an item's arrays would take longer than a robot's step.
    """
    made = _list_of.compile((kind,))(items[0])  # type: ignore[attr-defined]
    append = _append.compile((numba.typeof(made), kind))  # type: ignore[attr-defined]
    for item in items[1:]:
        append(made, item)
    return made


def _borrow(_typing_context: Any, kind: Any) -> Any:
    def without_owners(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, numba.types.Array):
            array = context.make_array(kind)(context, builder, value)
            array.meminfo, array.parent = array.meminfo.type(None), array.parent.type(None)
            return array._getvalue()
        for index, member in enumerate(kind if isinstance(kind, numba.types.BaseTuple) else ()):
            borrowed = without_owners(context, builder, member, builder.extract_value(value, index))
            value = builder.insert_value(value, borrowed, index)
        return value

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return without_owners(context, builder, kind, arguments[0])

    return kind(kind), generate


def _load(_typing_context: Any, items: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_helper(builder, items, arguments[0]).data
        accessor = ir.FunctionType(data.type, [data.type])
        base = cgutils.get_or_insert_function(builder.module, accessor, "numba_list_base_ptr")
        stored = context.get_data_type(items.item_type).as_pointer()
        first = builder.bitcast(builder.call(base, [data]), stored)
        return context.unpack_value(builder, items.item_type, builder.gep(first, [arguments[1]]))

    return items.item_type(items, numba.intp), generate


_borrowed = intrinsic(_borrow)
item_at = intrinsic(_load)
"""`items[index]` for a `@list_kernel`: unchecked, and it loads only the parts that are used."""


# numba's own list methods would be compiled again in every process; these are cached.
@allocating_kernel
def _list_of(item: Any) -> Any:
    items = numba.typed.List()
    items.append(_borrowed(item))
    return items


@allocating_kernel
def _append(items: Any, item: Any) -> None:
    items.append(_borrowed(item))


@allocating_kernel
def replace_item(items: Any, index: int, item: Any) -> None:
    """Borrow another item in one place of a list."""
    items[index] = _borrowed(item)
