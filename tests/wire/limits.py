"""Discord's size limits. Each check yields a sentence for every limit that a payload breaks."""

from collections import Counter

FILE_BYTES = 10 * 2**20
BUTTON, TEXT_INPUT, LABEL = 2, 4, 18

_COMPONENT_TEXT = {"custom_id": 100, "label": 80, "placeholder": 150, "description": 100, "value": 4000}
_OPTION_TEXT = {"label": 100, "value": 100, "description": 100}


def walk(components):
    """Every component in a message or a form, however it is nested."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component["component"]] if "component" in component else ())


def embed_texts(embed):
    """An embed's pieces of text from top to bottom, each with its name and its limit."""
    yield "embed author", embed.get("author", {}).get("name", ""), 256
    yield "embed title", embed.get("title", ""), 256
    yield "embed description", embed.get("description", ""), 4096
    for field in embed.get("fields", ()):
        yield "field name", field["name"], 256
        yield "field value", field["value"], 1024
    yield "embed footer", embed.get("footer", {}).get("text", ""), 2048


def check_message(content, embeds, components, attachments):
    if not (content or embeds or components or attachments):
        yield "the message is empty"
    yield from _at_most("content", content, 2000)
    yield from _check_embeds(embeds)
    yield from _at_most("rows", components, 5)
    for row in components:
        items = row["components"]
        yield from _at_most("a row", items, 5 if all(item["type"] == BUTTON for item in items) else 1)
    yield from _check_components(components)
    yield from _at_most("attachments", attachments, 10)
    for attachment in attachments:
        yield from _at_most("a file", attachment.data, FILE_BYTES)
        yield from _at_most("alt text", attachment.description or "", 1024)


def check_form(form):
    yield from _at_most("form title", form["title"], 45)
    yield from _at_most("form id", form["custom_id"], 100)
    yield from _at_most("form fields", form["components"], 5)
    if not form["components"]:
        yield "the form has no fields"
    for component in walk(form["components"]):
        yield from _at_most("form label", component.get("label") or "", 45)
    yield from _check_components(form["components"])


def check_choices(choices):
    yield from _at_most("choices", choices, 25)
    for choice in choices:
        yield from _at_most("choice name", choice["name"], 100)
        yield from _at_most("choice value", str(choice["value"]), 100)


def check_commands(commands):
    yield from _at_most("commands", commands, 100)
    for command in commands:
        parts = list(_command_parts(command))
        for part in parts:
            yield from _at_most("command name", part["name"], 32)
            yield from _at_most(f"description of {part['name']}", part.get("description", ""), 100)
            yield from _at_most(f"options of {part['name']}", part.get("options", ()), 25)
            yield from check_choices(part.get("choices", ()))
        texts = [part["name"] + part.get("description", "") for part in parts]
        texts += [f"{each['name']}{each['value']}" for part in parts for each in part.get("choices", ())]
        yield from _at_most(f"all text of /{command['name']}", "".join(texts), 8000)


def _command_parts(command):
    yield command
    for option in command.get("options", ()):
        yield from _command_parts(option)


def _check_embeds(embeds):
    yield from _at_most("embeds", embeds, 10)
    texts = [piece for embed in embeds for piece in embed_texts(embed)]
    for name, text, limit in texts:
        yield from _at_most(name, text, limit)
    yield from _at_most("all embed text", "".join(text for _, text, _ in texts), 6000)
    for embed in embeds:
        yield from _at_most("fields", embed.get("fields", ()), 25)


def _check_components(components):
    items = list(walk(components))
    ids = Counter(item["custom_id"] for item in items if "custom_id" in item)
    yield from (f"custom_id {each} is used twice" for each, uses in ids.items() if uses > 1)
    for item in items:
        yield from _check_texts(item, _COMPONENT_TEXT)
        if item.get("options") == []:
            yield "a select has no options"
        options = item.get("options", ())
        yield from _at_most("select options", options, 25)
        if len({option["value"] for option in options}) < len(options):
            yield "a select has the same value twice"
        for option in options:
            yield from _check_texts(option, _OPTION_TEXT)


def _check_texts(item, limits):
    for key, limit in limits.items():
        yield from _at_most(key, item.get(key) or "", limit)


def _at_most(name, sized, limit):
    if len(sized) > limit:
        yield f"{name}: {len(sized)} is over the limit of {limit}"
