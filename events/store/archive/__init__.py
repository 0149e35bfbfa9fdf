"""The archive: streams that are over, in SQL.

SQLAlchemy is slow to import and most processes never need it, so `Store.archive` imports
`streams` on first use. The other modules that the event store needs do without it.
"""
