"""Prints the JSON Schema of a scenario.

Usage: key_table | schema.py DOCS

Shapes, ranges and defaults come from the loader's table, and descriptions from the manual in DOCS.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]
LINE_WIDTH = 200

# Keys that the manual explains once, in prose.
NODE_MEANINGS = {
    "name": "What an entity's state and `islesim why` call this node.",
    "description": "For people.",
    "not": "Turns the condition round.",
}
MEASURE_MEANINGS = {
    "range": "The values that map to 0 and to 1.",
    "weight": "Multiplies the result.",
}


def plain(markdown: str) -> str:
    """Leaves the text of each link."""
    return re.sub(r"\[([^\[\]]*)\]\([^)]*\)", r"\1", markdown)


def table_rows(text: str) -> dict[str, str]:
    """The last cell of each row that starts with code, by that code."""
    rows = re.findall(r"(?m)^\| `([^`]+)` \|(?:.*\|)? (.*) \|$", text)
    return {name: plain(meaning) for name, meaning in rows}


def ref(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def types_of(schema: Json) -> list[str]:
    found = schema.get("type", [])
    return [found] if isinstance(found, str) else list(found)


def either(first: Json, second: Json) -> Json:
    """One schema where the two differ in type, since validators then give plainer errors."""
    if second == {"type": "null"} and "enum" in first:
        return {**first, "type": [*types_of(first), "null"], "enum": [*first["enum"], None]}
    types = types_of(first) + types_of(second)
    apart = "type" in first and "type" in second and len(set(types)) == len(types)
    if apart and "enum" not in {*first, *second} and set(first) & set(second) == {"type"}:
        return {**first, **second, "type": types}
    return {"anyOf": [*first.get("anyOf", [first]), second]}


def values_of(key: Json) -> str:
    """What a range looks like to a person, since a schema has no place for units."""
    if key["type"] in ("number", "whole"):
        return f"{key['low']:.10g} to {key['high']:.10g} {key['unit'] or ''}".strip()
    if key["type"] == "list" and key["form"] and values_of(key["item"]):
        return f"{key['form']}, each {values_of(key['item'])}"
    return ""


class Generator:
    def __init__(self, table: Json, docs: Path) -> None:
        self.table = table
        self.meanings = table_rows((docs / "scenario.md").read_text("utf-8"))
        brains = (docs / "brains.md").read_text("utf-8")
        self.word_meanings = {
            noun: table_rows(brains.split(f"\n## {noun.title()}s\n")[1].split("\n## ")[0])
            for noun in ("condition", "action", "measure")
        }
        self.name = {"type": "string", "minLength": 1, "maxLength": table["longest_name"]}

    def meaning(self, path: str) -> str:
        leaf = path.rsplit(".", 1)[-1]
        shared = re.sub(r"^(players|creatures|things)\.", "food.", path)
        for candidate in (path, shared, path.replace("{states}", "brains.*")):
            if candidate in self.meanings:
                return self.meanings[candidate]
        if path.startswith("{") and leaf in NODE_MEANINGS:
            return NODE_MEANINGS[leaf]
        sys.exit(f"docs/scenario.md gives no meaning for `{path}`")

    def shape(self, key: Json, path: str, merges: bool) -> Json:
        """`merges` says that a file, a species or the library below may supply what is missing."""
        kind, merges = key["type"], merges and not key["replaces"]
        if kind == "flag":
            return {"type": "boolean"}
        if kind in ("number", "whole"):
            name = "number" if kind == "number" else "integer"
            return {"type": name, "minimum": key["low"], "maximum": key["high"]}
        if kind == "seed":
            limits = {"minimum": 0, "maximum": 2**64 - 1, "pattern": "^0*[0-9]{1,20}$"}
            return {"type": ["integer", "string"], **limits}
        if kind == "text":
            return {"type": "string"}
        if kind == "name":
            return self.name
        if kind == "choice":
            return {"type": "string", "enum": key["choices"]}
        if kind == "list":
            item = self.value(key["item"], f"{path}.*", False)
            least = {"minItems": key["least"]} if key["least"] else {}
            listed = {"type": "array", **least, "maxItems": key["most"], "items": item}
            return either(listed, item) if key["bare"] else listed
        if kind == "map":
            item = self.value(key["item"], f"{path}.*", merges)
            return {
                "type": "object",
                "maxProperties": key["most"],
                "propertyNames": {**self.name, "pattern": "^[^./*=]+$"},
                # The name of a model file may stand for a model.
                "additionalProperties": either(item, {"type": "string"}) if path == "models" else item,
            }
        if kind == "record":
            record = self.record(key["keys"], f"{path}.", merges)
            return either(record, self.value(key["keys"][0], path, False)) if key["bare"] else record
        return ref(kind)

    def value(self, key: Json, path: str, merges: bool) -> Json:
        schema = self.shape(key, path, merges)
        if key["or_name"]:
            schema = either(schema, self.name)
        return either(schema, {"type": "null"}) if key["nullable"] else schema

    def member(self, key: Json, path: str, merges: bool, meaning: str) -> Json:
        schema, values = self.value(key, path, merges), values_of(key)
        notes = {"description": f"{meaning} ({values})" if values else meaning}
        if key["fallback"] not in (None, "null"):
            notes["default"] = json.loads(key["fallback"])
        # Draft 7 ignores whatever stands beside a $ref.
        return {**notes, **({"allOf": [schema]} if "$ref" in schema else schema)}

    @staticmethod
    def closed(keys: list[Json], properties: Json, merges: bool) -> Json:
        required = [key["name"] for key in keys if key["fallback"] is None and not merges]
        schema = {"type": "object", "properties": properties, "additionalProperties": False}
        return {**schema, "required": required} if required else schema

    def record(self, keys: list[Json], prefix: str, merges: bool) -> Json:
        paths = {prefix + key["name"]: key for key in keys}
        properties = {
            key["name"]: self.member(key, path, merges, self.meaning(path))
            for path, key in paths.items()
        }
        return self.closed(keys, properties, merges)

    def word(self, noun: str, name: str, keys: list[Json], parameters: set[str]) -> Json:
        own = f"{self.word_meanings[noun][name]}."
        common = MEASURE_MEANINGS if noun == "measure" else NODE_MEANINGS
        properties: Json = {}
        for key in keys:
            is_common = key["name"] in common and key["name"] not in parameters
            meaning = common[key["name"]] if is_common else f"Of `{name}`: {own}"
            properties[key["name"]] = self.member(key, "", False, meaning)
        properties[self.table[noun]["key"]] = {"description": own}
        return self.closed(keys, properties, False)

    def names(self, noun: str, words: list[str]) -> Json:
        listed: Json = {"enum": words, "enumDescriptions": [self.word_meanings[noun][w] for w in words]}
        return listed if noun == "measure" else {"anyOf": [listed, ref("host_word")]}

    def call(self, noun: str, as_node: bool) -> tuple[Json, Json]:
        """The words that may stand alone, and the object of a word with its parameters."""
        lead, cases, alone = self.table[noun]["key"], {}, []
        for name, word in self.table[noun]["words"].items():
            if noun == "action" and not as_node and not word["instant"]:
                continue
            parameters = {key["name"] for key in word["keys"]} - {"not", *MEASURE_MEANINGS}
            cases[name] = self.word(noun, name, word["node_keys" if as_node else "keys"], parameters)
            if cases[name]["required"] == [lead]:
                alone.append(name)
        return self.names(noun, alone), {
            "type": "object",
            "required": [lead],
            "properties": {lead: {"description": f"The {noun}.", **self.names(noun, list(cases))}},
            "allOf": [
                {"if": {"required": [lead], "properties": {lead: {"const": name}}}, "then": case}
                for name, case in cases.items()
            ],
        }

    def word_or_object(self, noun: str) -> Json:
        alone, full = self.call(noun, False)
        return {"if": {"type": "string"}, "then": alone, "else": full}

    def node(self) -> Json:
        """An object is the form whose key it has."""
        (actions, action), (conditions, condition) = (
            self.call(noun, True) for noun in ("action", "condition")
        )
        forms = {"action": action, "is": condition}
        for lead, keys in self.table["forms"].items():
            forms[lead] = self.record(keys, f"{{{lead}}}.", False)
        leads = {
            lead: {"description": form["properties"][lead]["description"]}
            for lead, form in forms.items()
        }
        cases = [{"if": {"required": [lead]}, "then": form} for lead, form in forms.items()]
        formless = {
            "if": {"anyOf": [{"required": [lead]} for lead in forms]},
            "else": {"required": ["action"], "properties": leads},
        }
        return {
            "if": {"type": "string"},
            "then": {"anyOf": [actions, conditions]},
            "else": {"type": "object", "allOf": [*cases, formless]},
        }

    def schema(self) -> Json:
        scenario = self.record(self.table["scenario"], "", True)
        own = {"description": "This schema, for an editor.", "type": ["string", "null"]}
        scenario["properties"] = {"$schema": own, **scenario["properties"]}
        weight = {"minimum": 0, "maximum": self.table["most_weight"]}
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "$comment": "Written by scripts/reference.",
            "title": "An islesim scenario",
            "allowComments": True,
            "allowTrailingCommas": True,
            **scenario,
            "if": {"required": ["extends"]},
            "else": {"required": ["format"]},
            "definitions": {
                "host_word": {"$comment": "A host with words of its own puts their enum here.", "not": {}},
                "state": self.record(self.table["state"], "brains.*.", False),
                "node": self.node(),
                "action": self.word_or_object("action"),
                "condition": self.word_or_object("condition"),
                "measure": {
                    "if": {"type": "number"},
                    "then": weight,
                    "else": self.word_or_object("measure"),
                },
            },
        }


def layout(value: Any, indent: str = "") -> str:
    """What fits takes one line, which keeps the file short and its changes easy to read."""
    line, inner = json.dumps(value, ensure_ascii=False), indent + " "
    if len(line) <= LINE_WIDTH or not isinstance(value, (dict, list)):
        return line
    if isinstance(value, list):
        items, ends = [layout(item, inner) for item in value], "[]"
    else:
        items, ends = [f'"{name}": {layout(item, inner)}' for name, item in value.items()], "{}"
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{ends[1]}"


if __name__ == "__main__":
    schema = Generator(json.load(sys.stdin), Path(sys.argv[1])).schema()
    sys.stdout.buffer.write(f"{layout(schema)}\n".encode())
