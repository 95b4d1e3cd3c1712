"""Each bot in a process of its own.

`pool.Pool` plays the games. Each game borrows a `bot_process.BotProcess` for each bot,
and asks it for the moves. A request goes down a pipe to `host`, in the bot's process.
"""
