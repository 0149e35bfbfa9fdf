"""Describes the commands and settings, and finds what they have lost since a release."""

import click

from service.settings import Settings, SettingsError


def describe(command, name="hustings"):
    """Returns the flags and arguments of a command and all below it, by the command's full name."""
    context = click.Context(command, **command.context_settings)
    flags, arguments = {}, []
    for parameter in command.get_params(context):
        if isinstance(parameter, click.Argument):
            arguments.append(_parameter(parameter))
        else:
            flags |= dict.fromkeys(parameter.opts + parameter.secondary_opts, _parameter(parameter))
    found = {name: {"flags": flags, "arguments": arguments}}
    if isinstance(command, click.Group):
        for below in command.list_commands(context):
            found |= describe(command.get_command(context, below), f"{name} {below}")
    return found


def _parameter(parameter):
    about = parameter.to_info_dict()
    return {
        "required": parameter.required,
        "values": 0 if about.get("is_flag") else parameter.nargs,
        "repeats": parameter.multiple,
        "choices": list(about["type"].get("choices", ())),
        "range": [about["type"].get("min"), about["type"].get("max")],
        "variable": parameter.envvar,
    }


def command_losses(old, new):
    """Yields a line for each way in which a command line that worked might now fail."""
    for name, was in old.items():
        if name not in new:
            yield f"{name}: is gone"
            continue
        before, after = _by_label(was), _by_label(new[name])
        for label, parameter in before.items():
            losses = _parameter_losses(parameter, after[label]) if label in after else ["is gone"]
            yield from (f"{name} {label}: {loss}" for loss in losses)
        for label, parameter in after.items():
            if parameter["required"] and not before.get(label, {}).get("required"):
                yield f"{name} {label}: is now required"


def _by_label(command):
    numbered = enumerate(command["arguments"], 1)
    return command["flags"] | {f"argument {number}": each for number, each in numbered}


def _parameter_losses(old, new):
    if new["values"] != old["values"] and (old["values"], new["values"]) != (1, -1):
        yield "takes another number of values"
    if old["repeats"] and not new["repeats"]:
        yield "cannot be repeated"
    if new["choices"] and not (old["choices"] and set(old["choices"]) <= set(new["choices"])):
        yield "has fewer choices"
    for sign, was, now in zip((1, -1), old["range"], new["range"], strict=True):
        if now is not None and (was is None or sign * now > sign * was):
            yield "has a narrower range"
    if old["variable"] and new["variable"] != old["variable"]:
        yield f"no longer reads {old['variable']}"


def describe_settings():
    """Returns each variable with its default. The data folder's default depends on the machine."""
    return Settings().environment() | {"HUSTINGS_DATA": "data"}


def setting_losses(old):
    """Yields a line for each variable that is gone, or that refuses its old default."""
    known = Settings().environment()
    for variable, value in old.items():
        if variable not in known:
            yield f"{variable}: is gone"
        try:
            Settings.from_environment({variable: value})
        except SettingsError:
            yield f"{variable}: refuses {value}"
