"""Giving a new file the owner, permissions and attributes of the one it replaces."""

import contextlib
import os
import shutil
import sys

# These are COPYFILE_ACL and COPYFILE_XATTR in macOS's copyfile.h.
_MACOS_ACCESS_LIST = 1
_MACOS_EXTENDED_ATTRIBUTES = 4
# The user or group ID that tells `os.chown` to leave that ID as it is.
_UNCHANGED = -1


def copy_metadata(old: str, new: str) -> None:
    """Copy a file's mode, and as much of its other metadata as the system allows."""
    # The attributes come first, because setting one needs permission to write.
    with contextlib.suppress(OSError):
        _copy_extended_attributes(old, new)
    _copy_owner(old, new)
    shutil.copymode(old, new)


def _copy_extended_attributes(old: str, new: str) -> None:
    """Copy a file's extended attributes, which include any access control list."""
    if sys.platform == "linux":
        for name in os.listxattr(old):
            # Only root may set some attributes, which is no reason to drop the others.
            with contextlib.suppress(OSError):
                os.setxattr(new, name, os.getxattr(old, name))
    elif sys.platform == "darwin":
        import ctypes  # Python has no functions of its own for attributes on macOS.

        wanted = _MACOS_ACCESS_LIST | _MACOS_EXTENDED_ATTRIBUTES
        with open(old, "rb") as source, open(new, "r+b") as target:
            ctypes.CDLL(None).fcopyfile(source.fileno(), target.fileno(), None, wanted)


def _copy_owner(old: str, new: str) -> None:
    """Give the new file the old one's group and owner, where we are allowed to."""
    if sys.platform != "win32":
        status = os.stat(old)
        # Anyone may be able to keep the group, but only root can keep the owner.
        with contextlib.suppress(OSError):
            os.chown(new, _UNCHANGED, status.st_gid)
        with contextlib.suppress(OSError):
            os.chown(new, status.st_uid, _UNCHANGED)
