"""The package's one lock. A fork waits for it, so that no child starts with work half done."""

import os
from threading import RLock

LOCK = RLock()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release
    )
