"""Each bot in a process of its own.

`pool.Pool` plays the games. Each game borrows a `bot_process.BotProcess` for each bot,
through a `pool.BorrowedProcess`, and asks it for the moves. A request goes down a pipe
to `host`, which is what runs in the bot's process.
"""
