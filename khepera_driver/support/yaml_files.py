"""Reading and writing YAML 1.2, in which `1e-3` is a number and a repeated key is an error."""

import io
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically

MAX_BYTES = 2_000_000
MAX_VALUES = 120_000
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}".encode()  # It comes with text pasted from a web page.


def read_yaml(path: Path) -> Any:
    """The content of a file, or a one-line error."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise UserError(f"{path}: larger than {MAX_BYTES:,} bytes; is it the right file?")
        # Parsing so many would take long, only for them to be refused.
        _refuse_too_many(content.count(b",") + content.count(b"\n"), path)
        reader = YAML(typ="safe", pure=True)
        root = reader.compose(content.replace(NO_BREAK_SPACE, b" "))
        _count_values(root, path)
        return root and reader.constructor.construct_document(root)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}; check the path") from None
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1
        raise UserError(f"{path}, line {line}: {error.problem}; mend the YAML there") from None
    except (YAMLError, ValueError, RecursionError) as error:
        cause = str(error).splitlines()[0]
        raise UserError(f"{path}: {cause}; save it as plain YAML in UTF-8") from None


def _count_values(root: Node, path: Path) -> None:
    """Aliases and merges let a small file stand for more values than memory holds."""
    nodes = [root]
    for node in nodes:
        if isinstance(node, MappingNode):
            nodes.extend(value for _, value in node.value)
        elif isinstance(node, SequenceNode):
            nodes.extend(node.value)
        _refuse_too_many(len(nodes), path)


def _refuse_too_many(values: int, path: Path) -> None:
    if values > MAX_VALUES:
        raise UserError(f"{path}: more than {MAX_VALUES:,} values, aliases included; simplify it")


def write_yaml(path: Path, document: Any) -> None:
    """Replace a file with `document`, keeping the order of its keys."""
    writer = YAML(typ="safe", pure=True)
    writer.default_flow_style = False
    writer.representer.sort_base_mapping_type_on_output = False
    content = io.BytesIO()
    writer.dump(document, content)
    write_atomically(path, content.getvalue())
