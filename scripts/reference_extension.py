"""A griffe extension that shows the library as a user sees it, not as it is written.

It gives each attrs class its constructor, describes the methods that are really plain
functions, hides private names, and links every public one.
"""

import ast
import dataclasses
import re
from collections.abc import Iterator
from typing import Any

import griffe

CODE_SPAN = re.compile(r"(?<![\[`])`([\w.]+)`(?![\]`])")
# These are also ordinary words or arguments, so a link would often be wrong.
AMBIGUOUS = {
    "load",
    "env",
    "main",
    "states",
    "scores",
    "lines",
    "trace",
    "review",
    "hint",
    "clock",
    "opponent",
}


class Reference(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        self.exported = list(exported(pkg))
        # The last path wins, so a game class links to its own module's page.
        self.paths = {thing.path: path for path, thing in self.exported}
        self.by_name: dict[str, set[str]] = {}
        for path in self.paths.values():
            for name in path, path.removeprefix("pencilgames."), path.split(".")[-1]:
                self.by_name.setdefault(name, set()).add(path)

        for thing in {thing.path: thing for _, thing in self.exported}.values():
            if thing.is_class:
                adopt_members_of_private_bases(thing)
                document_declared_methods(thing)
                add_constructor(thing)
                thing.bases = [self.public_type(base) for base in thing.bases]
            for each in [*thing.members.values(), thing]:
                is_shown = each is thing or not (thing.is_module or each.is_private)
                if is_shown and not each.is_alias:
                    self.rewrite(each)
        self.rewrite(pkg)

    def rewrite(self, thing: Any) -> None:
        if thing.is_function:
            thing.overloads = None
            thing.returns = self.public_type(thing.returns)
            for parameter in thing.parameters:
                parameter.annotation = self.public_type(parameter.annotation)
                parameter.default = self.public_type(parameter.default)
        elif thing.is_attribute:
            thing.annotation = self.public_type(thing.annotation)
            is_field = thing.parent.is_class and "Enum" not in str(thing.parent.bases)
            is_object = isinstance(thing.value, griffe.ExprCall)
            thing.value = (
                None if is_field or is_object else self.public_type(thing.value)
            )
        if thing.docstring:
            prose, heading, examples = thing.docstring.value.partition("Examples:")
            thing.docstring.value = CODE_SPAN.sub(self.link, prose) + heading + examples
            for section in thing.docstring.parsed:
                for item in section.value if isinstance(section.value, list) else ():
                    if hasattr(item, "annotation"):
                        item.annotation = self.public_type(item.annotation)

    def link(self, span: re.Match[str]) -> str:
        paths = self.by_name.get(span[1], ())
        if len(paths) != 1 or span[1] in AMBIGUOUS:
            return span[0]
        return f"[{span[0]}][{min(paths)}]"

    def public_type(self, node: Any, type_argument: Any = "S") -> Any:
        """Point an expression's names at their public paths, or spell them out.

        `type_argument` is shown in place of a type variable.
        """
        if isinstance(node, list | tuple):
            return [self.public_type(each, type_argument) for each in node]
        if isinstance(node, griffe.ExprName):
            return self.public_name(node, type_argument)
        if not isinstance(node, griffe.Expr) or isinstance(node, griffe.ExprAttribute):
            return node
        if isinstance(node, griffe.ExprSubscript) and self.is_private(node.left):
            # In `Guide[Any]`, the `Any` belongs inside what `Guide` stands for.
            argument = self.public_type(node.slice, type_argument)
            return self.public_name(node.left, argument)
        parts = {
            field: self.public_type(getattr(node, field), type_argument)
            for field in ("left", "right", "slice", "elements")
            if hasattr(node, field)
        }
        return dataclasses.replace(node, **parts)

    def public_name(self, name: griffe.ExprName, type_argument: Any) -> Any:
        if self.is_private(name):
            value = definition_of(name).value
            if str(value).startswith("TypeVar("):
                return type_argument
            return self.public_type(value, type_argument)
        if path := self.public_path(name):
            module, _, short = path.rpartition(".")
            return griffe.ExprName(short, module)
        return name

    def public_path(self, name: griffe.ExprName) -> str | None:
        """Return the path that the reference lists a name under, if it lists it."""
        path = name.canonical_path
        if len(self.by_name.get(path, ())) == 1:
            return min(self.by_name[path])
        if path.startswith("pencilgames."):
            return self.paths.get(definition_of(name).path)
        return None

    def is_private(self, name: griffe.ExprName) -> bool:
        """Return whether a name is one of ours that the reference doesn't list."""
        is_ours = name.canonical_path.startswith("pencilgames.")
        return is_ours and self.public_path(name) is None


def definition_of(name: griffe.ExprName) -> Any:
    thing = name.parent.modules_collection[name.canonical_path]
    return thing.final_target if thing.is_alias else thing


def exported(module: griffe.Module) -> Iterator[tuple[str, Any]]:
    """Yield the public path and the definition of every exported name."""
    for name in module.exports or ():
        member = module[str(name)]
        if name not in module.modules:
            target = member.final_target if member.is_alias else member
            yield f"{module.path}.{name}", target
    for name, child in module.modules.items():
        if not name.startswith("_") and not child.is_alias:
            if child.exports:
                yield child.path, child
            yield from exported(child)


def adopt_members_of_private_bases(cls: griffe.Class) -> None:
    for base in list(cls.bases):
        path = base.canonical_path
        if "._" in path and isinstance(base, griffe.ExprName):
            parent = cls.modules_collection[path]
            if "Error" not in parent.name:
                cls.bases.remove(base)
                for name, member in parent.members.items():
                    if name not in cls.members and member.is_function:
                        cls.set_member(name, copy_of(member))


def document_declared_methods(cls: griffe.Class) -> None:
    """Describe a method that is only declared by the function that stands in for it."""
    for name in ("legal_moves", "apply_move", "outcome"):
        member = cls.members.get(name)
        if member and not member.docstring:
            package = cls.module if name in cls.module.members else cls.module.parent
            function = copy_of(package[name])
            function.lineno = member.lineno
            cls.set_member(name, function)


def copy_of(function: Any) -> griffe.Function:
    copy = griffe.Function(
        function.name,
        parameters=griffe.Parameters(
            *(
                griffe.Parameter(
                    each.name,
                    annotation=each.annotation,
                    kind=each.kind,
                    default=each.default,
                )
                for each in function.parameters
            )
        ),
        returns=function.returns,
        lineno=10**6,
    )
    if text := function.docstring:
        value = text.value.partition("Examples:")[0]
        copy.docstring = griffe.Docstring(value, parent=copy, parser="google")
    return copy


def add_constructor(cls: griffe.Class) -> None:
    """Write the `__init__` that attrs generates."""
    decorators = [str(each.value) for each in cls.decorators]
    if not any(each.startswith("attrs.") for each in decorators):
        return
    all_keywords = any("kw_only=True" in each for each in decorators)
    parameters = [griffe.Parameter("self", kind=kind_of(False))]
    for name, field in cls.attributes.items():
        # A property or a `ClassVar` lacks this label, and is no argument.
        if "instance-attribute" not in field.labels or field.annotation is None:
            continue
        annotation, default, settings = field.annotation, field.value, {}
        if str(default).startswith("attrs.field("):
            settings = {each.name: each.value for each in default.arguments}
            default = settings.get("default")
        if "converter" in settings:
            converter = cls.modules_collection[settings["converter"].canonical_path]
            annotation = converter.parameters[0].annotation
        # An argument that keeps its underscore is no part of the public constructor.
        is_hidden = name.startswith("_") and "alias" in settings
        if settings.get("init") != "False" and not is_hidden:
            kind = kind_of(
                all_keywords or ast.literal_eval(settings.get("kw_only", "0"))
            )
            parameters.append(
                griffe.Parameter(
                    name, annotation=annotation, default=default, kind=kind
                )
            )
    is_private = any(each.name.startswith("_") for each in parameters)
    if "__init__" not in cls.members and not is_private:
        constructor = griffe.Function(
            "__init__", parameters=griffe.Parameters(*parameters)
        )
        cls.set_member("__init__", constructor)


def kind_of(keyword_only: bool) -> griffe.ParameterKind:
    kinds = griffe.ParameterKind
    return kinds.keyword_only if keyword_only else kinds.positional_or_keyword
