"""Where the executable starts: what only a frozen program needs, and then `desk`."""

import multiprocessing
import os
import sys
from pathlib import Path

import platformdirs

cache = platformdirs.user_cache_path("lede-desk", False)
# numba would otherwise keep compiled code beside the program, which may be read-only.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache))
# matplotlib keeps a list of its fonts. Ours must not be shared with another copy's, and need not
# hold the system's, which can take a minute to list.
os.environ["MPLCONFIGDIR"] = str(cache / "matplotlib")
os.environ["MPL_IGNORE_SYSTEM_FONTS"] = "1"
os.environ.pop("MPLBACKEND", None)  # a notebook's own setting would stop matplotlib from loading
# A desktop may point this at its own Qt's plugins, which ours cannot load.
here = Path(__file__).parent
qt = here / ("PySide6" if sys.platform == "win32" else "PySide6/Qt")
os.environ["QT_PLUGIN_PATH"] = str(qt / "plugins")
# The models use one thread, so scikit-learn need not start a program to count cores.
os.environ.setdefault("LOKY_MAX_CPU_COUNT", "1")

if sys.platform == "win32":
    # PySide fails without this variable, and our libraries must come before any others on it.
    os.environ["PATH"] = os.pathsep.join(filter(None, [str(here), os.environ.get("PATH")]))

if sys.platform == "linux":
    # The file manager and text editor that Help opens must not load our libraries...
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    if not os.environ["LD_LIBRARY_PATH"]:
        del os.environ["LD_LIBRARY_PATH"]
    # ...so our own child processes have to find them afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

multiprocessing.freeze_support()  # in a model's child process, this never returns

from desk.cli.main import main  # noqa: E402

main()
