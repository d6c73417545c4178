"""What Windows and macOS are told about the program."""

from typing import Any

from packaging.version import Version

from build.product import BUNDLE_ID, FILE_TYPES
from desk import APP_NAME, __version__


def windows_version() -> Any:
    from PyInstaller.utils.win32 import versioninfo as info  # it loads only on Windows

    numbers = (*Version(__version__).release, 0)
    facts = {
        "ProductName": APP_NAME,
        "FileDescription": APP_NAME,
        "ProductVersion": __version__,
        "FileVersion": __version__,
    }
    # The numbers stand for US English, in Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    language = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([language])],
    )


def macos_properties() -> dict[str, object]:
    return {
        "CFBundleVersion": __version__,
        "LSApplicationCategoryType": "public.app-category.productivity",
        "LSMinimumSystemVersion": "14.0",  # that of the NumPy and SciPy wheels it is built from
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": title,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [f"{BUNDLE_ID}.{suffix}"],
            }
            for suffix, title in FILE_TYPES.items()
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": f"{BUNDLE_ID}.{suffix}",
                "UTTypeDescription": title,
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": [suffix]},
            }
            for suffix, title in FILE_TYPES.items()
        ],
    }
