"""Tells PyInstaller to bundle the word lists, the books and the other data."""

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

datas = collect_data_files("pencilgames") + copy_metadata("pencilgames")
