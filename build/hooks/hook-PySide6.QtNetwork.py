"""No TLS or network plugins: QtNetwork is here for the local pipe between two launches."""

hiddenimports = ["PySide6.QtCore"]
