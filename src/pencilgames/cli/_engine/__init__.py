"""The `engine` command's side of the Universal Game Interface (UGI).

A `channel` carries lines to and from the match runner, and a `server` answers each
command. `go` holds a bot to the limits of one search.
"""
