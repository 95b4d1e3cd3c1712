"""Each bot in a process of its own.

`pool` plays the games, and asks a `bot_process.BotProcess` for each move. That request
goes down a pipe to `host`, which is what runs in the bot's process.
"""
