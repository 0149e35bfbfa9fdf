"""The one place where the parts are put together."""

import threading
from functools import cached_property, partial
from typing import Any

from events.commands.context import CommandContext
from events.commands.invite_codes import InviteCodes
from events.commands.tournaments import TournamentCommands
from events.operations import heartbeat
from events.operations.liveness import Part, Reporter, StreamCount
from events.operations.match_counts import count_match_event
from events.operations.signing_keys import SigningKeys
from events.store import Store
from events.store.connections import connect
from events.store.ledger.entering import ledger_subscriber
from events.store.ledger.ledger import Ledger
from events.store.referee import Referee
from events.store.retry_queue import RetryQueue
from events.store.side_streams import SideStreams
from events.store.subscribers import Subscriber, trim_outbox
from events.store.time_source import TimeSource
from events.store.tournaments import Tournaments
from projections.case_file import CaseFiles
from projections.projector import Projector
from projections.ratings.rater import Rater
from projections.ratings.reading import Ratings
from projections.reader import Reader
from projections.store import ProjectionStore
from service import watch
from service.accounts.blocks import Blocks
from service.accounts.clean_ups import CleanUps
from service.accounts.invitations import Invitations
from service.accounts.passwords import Passwords
from service.accounts.players import Accounts
from service.accounts.sign_in import SignIn
from service.accounts.tokens import Tokens
from service.http import pacing
from service.http.limits import Limits
from service.live.wakeups import Wakeups
from service.oauth.codes import Codes
from service.presenter import Presenter
from service.settings import Settings
from workers.analyses import Analyses
from workers.archive_schedule import ArchiveSchedule
from workers.archiver import Archiver
from workers.clean_up_queue import CleanUpQueue
from workers.failing_jobs import FailingJobs
from workers.notifications import of_tournaments
from workers.notifications.notifier import Notifier
from workers.notifications.store import Notifications
from workers.seeks.matchmaker import Matchmaker
from workers.webhooks.store import Webhooks

# How long a request waits for a separate Redis to count it, before it goes on uncounted.
_COUNTING_SECONDS = 0.25


class Hustings:
    """One process's parts. Making them touches neither Redis nor the disk."""

    def __init__(self, settings: Settings, clock: TimeSource | None = None) -> None:
        self.settings = settings
        self.stop = threading.Event()
        self.store = Store(
            settings.redis_url, settings.partitions, clock, settings.replicas, settings.archive_url
        )
        self.referee = Referee(self.store, waiting_seconds=settings.waiting_seconds)
        self.side_streams = SideStreams(self.store)
        self.invite_codes = InviteCodes(self.store)
        self.projections = ProjectionStore(self.store)
        self.limits = Limits(settings, self.projections, self._connect_to_counters)
        self.pacer = pacing.Pacer(settings.busy_percent / 100, settings.open_requests)
        self.store.between_pages = pacing.pause
        self.tokens = Tokens(self.store)
        self.accounts = Accounts(self.store, self.tokens)
        self.blocks = Blocks(self.store)
        self.reader = Reader(
            self.referee, self.projections, self.side_streams, self.accounts.acts_as_arbiter
        )
        self.case_files = CaseFiles(self.referee, self.side_streams)
        self.analyses = Analyses(self.referee, self.side_streams)
        self.projector = Projector(self.referee, self.projections)
        self.ledger = Ledger(self.store)
        self.ratings = Ratings(self.store)
        self.rater = Rater(self.store)
        self.notifications = Notifications(self.store, self.accounts.names)
        notify, most_tokens = self.notifications.about_account, self.limits.quota(settings.tokens)
        self.passwords = Passwords(self.store, self.limits, notify)
        self.sign_in = SignIn(self.accounts, self.passwords, self.tokens, most_tokens, notify)
        self.oauth_codes = Codes(self.store)
        self.webhooks = Webhooks(self.store)
        self.notifier = Notifier(self.referee, self.notifications, self.blocks.has_blocked)
        self.tournaments = Tournaments(self.store)
        self.tournament_commands = TournamentCommands(
            self.tournaments,
            self.referee,
            self.ratings.points,
            partial(self.limits.require_tournament_room, self.tournaments.involving),
        )
        announce = of_tournaments.Announcer(self.tournaments, self.notifications, self._may_invite)
        self.subscribers = [
            self.notifier,
            ledger_subscriber(self.ledger, self.referee),
            Subscriber(self.store, "match-counts", partial(count_match_event, self.store.metrics)),
            Subscriber(self.store, "tournaments", self.tournament_commands.follow_match),
            Subscriber(self.store, "tournament-notifications", announce),
        ]
        self.archiver = Archiver(self.store, partial(trim_outbox, self.store, self.subscribers))
        self.archive_schedule = ArchiveSchedule(
            self.store, settings.archive_after, settings.memory_mb << 20
        )
        most_open = self.limits.quota(settings.open_invitations)
        self.invitations = Invitations(
            self.accounts, self.blocks, self.referee, self.projections, most_open
        )
        self.matchmaker = Matchmaker(
            self.referee,
            blocked_by=self.blocks.of,
            is_active=lambda player: self.accounts.account(player).status == "active",
            life_seconds=settings.seek_seconds,
            join_seconds=settings.seek_join_seconds,
            most_open=self.limits.quota(settings.open_seeks),
        )
        self.presenter = Presenter(self.accounts, self.invite_codes, self.referee)
        self.wakeups = Wakeups(self.store)
        self.streams = StreamCount(self.store)
        self._reporter = Reporter(self.store, self.streams.mark)

    def _may_invite(self, sender: str, player: str) -> bool:
        return self.invitations.takes_invitation(player, sender)

    @cached_property
    def queues(self) -> Any:
        """The Redis of the queues, and of whatever else is counted and may be lost."""
        same = self.settings.queue_url == self.store.url
        return self.store.redis if same else connect(self.settings.queue_url)

    def _connect_to_counters(self) -> Any:
        same = self.settings.queue_url == self.store.url
        return self.store.redis if same else connect(self.settings.queue_url, _COUNTING_SECONDS)

    @cached_property
    def keyring(self) -> SigningKeys:
        return SigningKeys(self.settings.data / "keys", self.store)

    @cached_property
    def commands(self) -> CommandContext:
        return CommandContext(
            referee=self.referee,
            side_streams=self.side_streams,
            invite_codes=self.invite_codes,
            keyring=self.keyring,
            require_access=self.reader.admit,
            require_room=self.limits.count_match,
            count_pairing=self.limits.count_pairing,
            require_invitable=self.invitations.require_invitable,
            require_welcome=self.invitations.require_welcome,
            may_store=self.limits.may_store,
            most_joins=self.limits.quota(self.settings.joins),
            most_proposals=self.limits.quota(self.settings.proposals),
        )

    @cached_property
    def clean_ups(self) -> CleanUps:
        return CleanUps(
            queue=CleanUpQueue(self.store),
            accounts=self.accounts,
            referee=self.referee,
            side_streams=self.side_streams,
            projections=self.projections,
            projector=self.projector,
            archiver=self.archiver,
            on_leaving=[
                lambda player, _: self.matchmaker.withdraw_all(player),
                self.tournament_commands.leave_all,
            ],
            on_deletion=[
                self.blocks.remove_all,
                self.webhooks.remove_all,
                self.notifications.forget,
            ],
        )

    def queues_up(self) -> bool:
        """Whether the queues' Redis takes writes. If it is the store, the store's checks say."""
        if self.settings.queue_url == self.store.url:
            return True
        probe = partial(self.queues.set, "proj:probe", 1, ex=1)
        return bool(self.store.breakers.attempt("queues", probe, False))

    def start_serving(self) -> None:
        """Starts what runs beside the routes in a web process, until `close`."""
        self._reporter.start()
        # Read now, so that the keys are in memory if their files are lost later.
        watch.can_sign(self)
        for task, args in (
            (self._keep_beating, ()),
            (watch.keep_watching, (self,)),
            (self.tokens.keep_saving_uses, (self.stop,)),
            (self.wakeups.listen, (self.stop,)),
        ):
            threading.Thread(target=task, args=args, daemon=True).start()

    def _keep_beating(self) -> None:
        # Without a key this process takes no moves, so the time until it has one is an outage.
        while not watch.can_sign(self):
            if self.stop.wait(watch.EVERY_SECONDS):
                return
        heartbeat.keep_beating(self.store, self.stop, self.queues_up)

    def close(self) -> None:
        self.stop.set()
        self._reporter.close()

    def run(self, part: Part, *, with_webhooks: bool = False) -> None:
        """Runs one background part until SIGTERM or SIGINT. See `background.run`."""
        # Web processes have no use for RQ.
        from service import background

        background.run(self, part, with_webhooks=with_webhooks)

    def retry_queues(self) -> list[RetryQueue]:
        """Returns where jobs, the projector and each subscriber keep what they have failed on."""
        jobs = [FailingJobs(each.log).retries for each in (self.referee, self.tournaments)]
        clean_ups = self.clean_ups.queue.retries
        followers = [
            self.projections.retries,
            self.notifier.turn_retries,
            self.matchmaker.seeks.tasks,
            self.rater.retries,
            self.analyses.requests,
        ]
        return [*jobs, clean_ups, *followers, *(each.retries for each in self.subscribers)]
