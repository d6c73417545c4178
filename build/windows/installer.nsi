; The Windows installer. It installs for one user, so it needs no administrator.
; makensis -DVERSION=1.2.3 -DOUT=setup.exe installer.nsi

Unicode true
!include MUI2.nsh
!include LogicLib.nsh

!define NAME "Lede Desk"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"

Name "${NAME}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor lzma
BrandingText "${NAME} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT license"

!define MUI_ICON "..\..\dist\.work-windows\icon.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your newsroom files, backups and settings stay."
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows will not delete a running program, which is how an open window is noticed.
!macro RemoveProgram
  retry:
  Delete "${PROGRAM}"
  ${If} ${FileExists} "${PROGRAM}"
    MessageBox MB_RETRYCANCEL "${NAME} is open. Close it, then choose Retry." /SD IDCANCEL IDRETRY retry
    Abort
  ${EndIf}
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro AddType SUFFIX TITLE
  WriteRegStr HKCU "Software\Classes\.${SUFFIX}" "" "LedeDesk.${SUFFIX}"
  WriteRegStr HKCU "Software\Classes\LedeDesk.${SUFFIX}" "" "${TITLE}"
  WriteRegStr HKCU "Software\Classes\LedeDesk.${SUFFIX}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "Software\Classes\LedeDesk.${SUFFIX}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro RemoveType SUFFIX
  DeleteRegKey HKCU "Software\Classes\.${SUFFIX}"
  DeleteRegKey HKCU "Software\Classes\LedeDesk.${SUFFIX}"
!macroend

!define TellExplorer "System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'"

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "..\..\dist\${NAME}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
  !insertmacro AddType ledes "${NAME} newsroom file"
  !insertmacro AddType handoff "${NAME} hand-off"
  ${TellExplorer}
  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

; Files are named one by one, so that anything a person saved here survives.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\desk.exe"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  !insertmacro RemoveType ledes
  !insertmacro RemoveType handoff
  ${TellExplorer}
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
