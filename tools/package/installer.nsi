; Installs barnsite for one user, so it needs no administrator. archives.py defines the names that are not defined here.
; The office's data is in $LOCALAPPDATA\barnsite, which nothing here touches.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
!if ${QUICK}
    SetCompress off
!else
    SetCompressor /SOLID lzma
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define REGISTRY_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\barnsite"
!define UNINSTALLER "$INSTDIR\Uninstall barnsite.exe"
!define PYTHONW "$INSTDIR\python\pythonw.exe"
!define SHORTCUT "$SMPROGRAMS\barnsite.lnk"
!define SAMPLE_SHORTCUT "$SMPROGRAMS\barnsite sample office.lnk"

Name "barnsite"
OutFile "${TARGET}"
InstallDir "$LOCALAPPDATA\Programs\barnsite"
InstallDirRegKey HKCU "${REGISTRY_KEY}" InstallLocation
BrandingText "barnsite ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "barnsite"
VIAddVersionKey FileDescription "barnsite setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${FOLDER}/barnsite.ico"
!define MUI_UNICON "${FOLDER}/barnsite.ico"
!define MUI_WELCOMEPAGE_TITLE "Install barnsite ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "barnsite reviews livestock siting applications (ch. ATCP 51) and conservation \
    cost-share (ch. ATCP 50). It is not legal advice.$\r$\n$\r$\nIt is installed for you alone, and needs no \
    administrator.$\r$\n$\r$\nIf you have an earlier version, your cases and contracts are kept. The new version \
    backs them up before it changes anything."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "barnsite is installed"
!define MUI_FINISHPAGE_TEXT "Open it from the Start menu. It shows in your web browser, and your records stay on this \
    computer.$\r$\n$\r$\nTo look around first, choose $\"barnsite sample office$\" in the Start menu."
!define MUI_FINISHPAGE_RUN "${PYTHONW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "-m barnsite.desktop"
!define MUI_FINISHPAGE_RUN_TEXT "Open barnsite now"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your cases, contracts and backups stay in \
    $LOCALAPPDATA\barnsite, and are there if you install barnsite again."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitFor PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} 'MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "barnsite is open. Close its small window, which is on the taskbar, and then choose Retry." \
            /SD IDCANCEL IDRETRY'
            Abort "barnsite is open, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro WaitUntilClosed
    !insertmacro WaitFor "${PYTHONW}"
    !insertmacro WaitFor "$INSTDIR\python\python.exe"
!macroend

!macro RemoveFolders
    RMDir /r "$INSTDIR\python"
    RMDir /r "$INSTDIR\licences"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_OK|MB_ICONSTOP "barnsite needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ${If} ${FileExists} "${UNINSTALLER}"
        !insertmacro WaitUntilClosed
        !insertmacro RemoveFolders ; so that no file of the earlier version is taken for part of this one
    ${ElseIf} ${FileExists} "$INSTDIR\python"
    ${OrIf} ${FileExists} "$INSTDIR\licences"
        Abort "$INSTDIR holds files that this installer did not put there."
    ${EndIf}

    SetOutPath "$INSTDIR"
    WriteUninstaller "${UNINSTALLER}"
    File /r "${FOLDER}/*"

    CreateShortcut "${SHORTCUT}" "${PYTHONW}" "-m barnsite.desktop" "$INSTDIR\barnsite.ico" 0 SW_SHOWNORMAL "" \
        "Open your office in the browser"
    CreateShortcut "${SAMPLE_SHORTCUT}" "${PYTHONW}" "-m barnsite.desktop --demo" "$INSTDIR\barnsite.ico" 0 \
        SW_SHOWNORMAL "" "Open a separate office of invented samples"

    WriteRegStr HKCU "${REGISTRY_KEY}" DisplayName "barnsite"
    WriteRegStr HKCU "${REGISTRY_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${REGISTRY_KEY}" DisplayIcon "$INSTDIR\barnsite.ico"
    WriteRegStr HKCU "${REGISTRY_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${REGISTRY_KEY}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${REGISTRY_KEY}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${REGISTRY_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${REGISTRY_KEY}" NoModify 1
    WriteRegDWORD HKCU "${REGISTRY_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    ${IfNot} ${FileExists} "$INSTDIR\barnsite.ico"
        Abort "barnsite is not installed in $INSTDIR."
    ${EndIf}
    !insertmacro WaitUntilClosed
    !insertmacro RemoveFolders
    Delete "$INSTDIR\barnsite.cmd"
    Delete "$INSTDIR\barnsite.ico"
    Delete "$INSTDIR\Open barnsite.cmd"
    Delete "$INSTDIR\README.txt"
    Delete "${UNINSTALLER}"
    RMDir "$INSTDIR"
    Delete "${SHORTCUT}"
    Delete "${SAMPLE_SHORTCUT}"
    DeleteRegKey HKCU "${REGISTRY_KEY}"
SectionEnd
