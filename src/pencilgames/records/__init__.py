"""Whole games: checked, replayable, and stored as JSON."""

from pencilgames.records._files import RecordError, read_records, write_records
from pencilgames.records._record import Forfeit, Record

__all__ = ["Forfeit", "Record", "RecordError", "read_records", "write_records"]
