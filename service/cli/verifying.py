"""What `hustings verify` does: sorts its files, audits them, and prints what it finds."""

import json
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from events.verify import outcome, parsing
from events.verify.audit import Audit, Evidence, Finding
from events.verify.parsing import Unreadable
from events.verify.report import Report
from events.verify.tournament import TournamentReport
from service.cli.inputs import UNREADABLE, UNSOUND, Input, exit_unreadable, members, named
from service.cli.terminal import say
from service.mirror.ledger_folder import ledger_folders

_STATUS = {True: 0, False: UNSOUND, None: UNREADABLE}


class Given:
    """The logs and the other evidence that the command line names."""

    def __init__(self, files: Sequence[str], keys: str | None) -> None:
        self.logs: list[Input] = []
        self.tournaments: list[Input] = []
        self.evidence = Evidence(named(keys).read_or_exit(parsing.read_keys) if keys else None)
        for name in files:
            if (path := Path(name)).is_dir():
                self._add_mirror(path)
            elif path.is_file() and zipfile.is_zipfile(path):
                self._add_bundle(name)
            else:
                self._add_file(named(name))

    def add_receipts(self, file: Input) -> None:
        self.evidence.receipts += [(file.name, r) for r in file.read_or_exit(parsing.read_receipts)]

    def add_proofs(self, file: Input) -> None:
        self.evidence.proofs += [(file.name, p) for p in file.read_or_exit(parsing.read_proofs)]

    def _add_file(self, file: Input) -> None:
        # A file that cannot be read is reported in its turn, as a log.
        with suppress(Unreadable):
            if file.read(parsing.holds_receipts):
                self.add_receipts(file)
                return
        self._add_log(file)

    def _add_log(self, file: Input) -> None:
        with suppress(Unreadable):
            if file.read(parsing.holds_tournament):
                self.tournaments.append(file)
                return
        self.logs.append(file)

    def _add_bundle(self, name: str) -> None:
        for file in members(name):
            match Path(file.name).name:
                case "receipts.json":
                    self.add_receipts(file)
                case "proof.json":
                    self.add_proofs(file)
                case "keys.json":
                    self.evidence.bundled_keys += file.read_or_exit(parsing.read_keys)
                case other if other.endswith(".jsonl"):
                    self._add_log(file)

    def _add_mirror(self, folder: Path) -> None:
        for pattern in ("*.jsonl", "conflicts/*.jsonl", "tournaments/*.jsonl"):
            for path in sorted(folder.glob(pattern)):
                self._add_log(named(str(path)))
        for each in ledger_folders(folder):
            try:
                self.evidence.ledgers.append((str(each.path), *each.contents()))
            except Unreadable as error:
                exit_unreadable(str(each.path), error)


def run(given: Given, *, complete: bool, as_json: bool) -> int:
    """Prints what is found of each file, and returns the exit status."""
    audit, verdicts = Audit(given.evidence), list[bool | None]()
    for file in given.logs:
        try:
            found = audit.check_log(file.name, partial(file.read, parsing.read_export))
        except Unreadable as error:
            verdicts.append(None)
            _print_finding(Finding(file.name, None, str(error)), as_json)
            continue
        verdicts.append(found.sound)
        if as_json:
            click.echo(json.dumps({"file": file.name, **asdict(found)}))
        else:
            _print_report(file.name, found, in_full=len(given.logs) == 1 and not given.tournaments)
    verdicts += [_check_tournament(audit, file, as_json) for file in given.tournaments]
    others = audit.other_findings(complete=complete, beside_logs=bool(given.logs))
    # Beside logs, receipts of other matches are only counted, as one file may hold them all.
    if given.logs and not complete and (spare := audit.count_spare_receipts()):
        say(f"Not checked, as they are of other matches: {spare} of the receipts.", err=True)
        verdicts += [None] * (spare == len(given.evidence.receipts))
    for finding in others:
        _print_finding(finding, as_json)
    verdicts += [finding.sound for finding in others]
    if not verdicts:
        say("Nothing was found to check.", err=True)
    return UNSOUND if False in verdicts else max(map(_STATUS.__getitem__, verdicts or [None]))


def _check_tournament(audit: Audit, file: Input, as_json: bool) -> bool | None:
    try:
        found = audit.check_tournament(file.name, file.read(parsing.read_tournament))
    except Unreadable as error:
        _print_finding(Finding(file.name, None, str(error)), as_json)
        return None
    if as_json:
        click.echo(json.dumps({"file": file.name, **asdict(found)}))
    else:
        _print_tournament(file.name, found)
    return found.sound


def _print_tournament(name: str, found: TournamentReport) -> None:
    if not found.sound:
        _print_fault(name, found)
        for fault in found.bad_matches[1:]:
            say(f"{name}: {fault.why}")
        return
    say(f"{name}: sound. Tournament {found.tournament}, {found.status}: {found.name}")
    say("Rank  Points  Player")
    for line in found.standings:
        player = line["player"]
        say(f"{line['rank']:>4}  {line['points']:>6}  {player['name'] or '?'} ({player['id']})")
    _print_claims(found)


def _print_fault(name: str, found: Report | TournamentReport) -> None:
    where = f" at seq {found.bad_seq}" if found.bad_seq else ""
    say(f"{name}: NOT SOUND{where}. {found.why}")


def _print_claims(found: Report | TournamentReport) -> None:
    for heading, lines in (("Proved:", found.proved), ("Not proved:", found.not_proved)):
        for line in (heading, *(f"  - {line}" for line in lines)):
            say(line)


def _print_finding(finding: Finding, as_json: bool) -> None:
    verdict = {True: "sound", False: "NOT SOUND", None: "cannot be checked"}[finding.sound]
    if finding.sound is None or not as_json:
        say(f"{finding.file}: {verdict}. {finding.why}", err=finding.sound is None)
    if as_json:
        click.echo(json.dumps({k: v for k, v in asdict(finding).items() if k != "match" or v}))


def _print_report(name: str, found: Report, *, in_full: bool) -> None:
    if not found.sound:
        _print_fault(name, found)
    elif not in_full:
        say(f"{name}: sound{'' if found.signer_checked else ', but the signer was not checked'}.")
    else:
        say(f"{name}: sound. Match {found.match}.")
        for line in outcome.sentences(found.players, found.result, found.rulings):
            say(line)
        _print_claims(found)
