"""Fills a running service with one of everything that it stores, by HTTP and the command line."""

from tests.releases.scenario import accounts, competitions, matches
from tests.releases.scenario.stage import Stage


def run(service, receiver):
    """Returns the Stage, with all that was kept. `receiver` takes the webhooks."""
    stage = Stage(service)
    accounts.make_tokens(stage)
    accounts.make_webhooks(stage, receiver)
    matches.play_every_status(stage)
    stage.command("keys", "rotate")
    matches.dispute(stage)
    matches.analyse_and_fork(stage)
    accounts.delete_one(stage)
    competitions.earn_ratings(stage)
    competitions.finish_tournament(stage)
    matches.fill_a_ledger_segment(stage)
    stage.command("archive")
    # From here on, what is over stays in Redis.
    matches.bring_one_back(stage)
    matches.end_in_other_ways(stage)
    matches.leave_open(stage)
    competitions.seek(stage)
    competitions.leave_tournaments_open(stage)
    accounts.change_settings(stage)
    return stage
