#!/usr/bin/env python3
"""Usage: generate.py PROGRAM FOLDER TEMPLATE...

Fills in the man pages, the shells' completions and the manual's page from the program's own --help, so that
they can't drift from it. Each NAME.in becomes FOLDER/NAME.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

# Reading the help

OPTION = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(?:=(\S+))? +(.+)$", re.MULTILINE)
# "text (the default), json or html", which may follow a colon or "One of", and may end at a semicolon.
CHOICES = re.compile(r"(?:^|: |^One of )(\w+(?:(?:, | or |, or )\w+)+)(?:$|;|, or an? )")


@dataclass
class Option:
    short: str
    long: str
    value: str  # "FILE"; empty for a switch
    help: str

    @property
    def names(self):
        return [name for name in (self.short, self.long) if name]

    @property
    def syntax(self):
        return ", ".join(self.names) + (f" {self.value}" if self.value else "")


@dataclass
class Command:
    name: str
    brief: str
    usage: str
    summary: list[str]
    options: list[Option]


def output_of(*words):
    environment = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    return subprocess.run(words, env=environment, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def parse_help(name, brief, text):
    usage, _, rest = text.removeprefix("Usage:").partition("\n\n")
    summary, _, options = rest.partition("\nHelp Options:")
    own_options = [Option(*row) for row in OPTION.findall(options) if not row[1].startswith("--help")]
    return Command(name, brief, usage.strip().replace("…", "..."), summary.strip().splitlines(), own_options)


class Program:
    """`typein` with its commands, or `typein-gui`, which is its own only command."""

    def __init__(self, path):
        self.version = output_of(path, "--version").split()[-1]
        overview = output_of(path, "--help")
        if "\nCommands:" not in overview:
            self.commands = [parse_help("", "", overview)]
            return
        listed = re.findall(r"^  (\w+) +(.+)$", overview, re.MULTILINE)
        self.commands = [parse_help(name, brief, output_of(path, name, "--help")) for name, brief in listed]
        self.rules = re.findall(r"^(\S+)  ", output_of(path, "explain"), re.MULTILINE)
        self.dialects = choices_in(next(o for o in self.commands[0].options if o.long == "--dialect").help)

    def words_for(self, option):
        if option.long.endswith(("dialect", "portable-to")):
            return self.dialects + ["modern"] * (option.long == "--portable-to")
        return self.rules if option.value.startswith("RULE") else choices_in(option.help)

    def operands_of(self, command):
        return self.rules if "RULE" in command.usage else []


def choices_in(help):
    found = CHOICES.search(re.sub(r" \(.*?\)", "", help))
    return re.split(r", or |, | or ", found[1]) if found else []


def takes_path(option):
    return option.value in ("FILE", "PATH", "OUTPUT", "DIR", "PNG")


# Pages


def markdown_text(text):
    parts = text.split("`")
    parts[::2] = [re.sub(r"[\\<>|*]", r"\\\g<0>", part) for part in parts[::2]]
    return "`".join(parts)


def markdown(program):
    yield from ("| Command | What it does |", "|---|---|")
    for command in program.commands:
        yield f"| [`{command.name}`](#typein-{command.name}) | {markdown_text(command.brief)} |"
    for command in program.commands:
        yield from ("", f"## typein {command.name}", "", f"    {command.usage}", "")
        yield from map(markdown_text, command.summary)
        yield from ("", "| Option | Meaning |", "|---|---|")
        yield from (f"| `{option.syntax}` | {markdown_text(option.help)} |" for option in command.options)


def roff_text(text):
    plain = text.replace("\\", r"\e").replace("-", r"\-")
    return r"\&" + re.sub(r"`(.*?)`", r"\\fB\1\\fP", plain)


def roff(program):
    for command in program.commands:
        yield f".SS {roff_text(command.usage)}"
        yield "\n.br\n".join(map(roff_text, command.summary))
        for option in command.options:
            yield from (".TP", f".B {roff_text(option.syntax)}", roff_text(option.help))


# Completion


def bash(program):
    yield f"    :*) _typein_offer {' '.join(command.name for command in program.commands)} --help --version ;;"
    for command in program.commands:
        for option in filter(lambda option: option.value, command.options):
            pattern = " | ".join(f"{command.name}:{name}:*" for name in option.names)
            action = "_filedir" if takes_path(option) else " ".join(["_typein_offer", *program.words_for(option)])
            yield f"    {pattern}) {action} ;;"
        yield f"    {command.name}:*:-*) _typein_offer {' '.join(option.long for option in command.options)} --help ;;"
        if operands := program.operands_of(command):
            yield f"    {command.name}:*) _typein_offer {' '.join(operands)} ;;"


def zsh_quote(text):
    return "'" + text.replace("'", r"'\''") + "'"


def zsh_option(program, option, name):
    help = re.sub(r"[\\\[\]:]", r"\\\g<0>", option.help)
    if not option.value:
        return f"{name}[{help}]"
    words = " ".join(program.words_for(option))
    action = f"_values -s , word {words}" if words and option.value.endswith(",...") else f"({words})"
    if takes_path(option):
        action = "_files"
    return f"*{name}{'=' if name == option.long else ''}[{help}]:{option.value}:{action}"


def zsh(program):
    commands = (zsh_quote(f"{command.name}:{command.brief}") for command in program.commands)
    yield f"local -a commands=({' '.join(commands)})"
    yield "local -a arguments"
    yield "case $words[2] in"
    for command in program.commands:
        operands = " ".join(program.operands_of(command))
        arguments = [zsh_option(program, option, name) for option in command.options for name in option.names]
        arguments.append(f":rule:({operands})" if operands else "*:listing:_files")
        yield from (f"{command.name}) arguments=(", *(f"    {zsh_quote(each)}" for each in arguments), ") ;;")
    yield "esac"


def fish_quote(text):
    return "'" + re.sub(r"[\\']", r"\\\g<0>", text) + "'"


def fish(program):
    for command in program.commands:
        yield f"complete -c typein -n __fish_use_subcommand -f -a {command.name} -d {fish_quote(command.brief)}"
        start = f"complete -c typein -n '__fish_seen_subcommand_from {command.name}'"
        for option in command.options:
            names = (f"-s {option.short[1:]} " if option.short else "") + f"-l {option.long[2:]}"
            words = " ".join(program.words_for(option))
            if option.value.endswith(",..."):
                words = f"(__fish_append , {words})"
            value = " -r -F" if takes_path(option) else f" -x -a '{words}'"
            yield f"{start} {names}{value if option.value else ''} -d {fish_quote(option.help)}"
        if operands := program.operands_of(command):
            yield f"{start} -f -a '{' '.join(operands)}'"


FORMATS = {"MARKDOWN": markdown, "ROFF": roff, "BASH": bash, "ZSH": zsh, "FISH": fish}


def main(path, folder, *templates):
    program = Program(Path(path).resolve())
    for template in map(Path, templates):
        text = template.read_text("utf-8").replace("@VERSION@", program.version)
        text = re.sub(r"@([A-Z]+)@", lambda slot: "\n".join(FORMATS[slot[1]](program)), text)
        Path(folder, template.stem).write_text(text, "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
