"""`hustings export`: a folder of a server's logs and its ledger, which never loses evidence."""
