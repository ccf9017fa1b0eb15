; A per-user installer. packaging/windows.py runs it and defines the values in capitals.
;   /S           no questions
;   /DISCONNECT  with /S: end the servers of connected agents, rather than refuse
;   /D=FOLDER    install there (last, and without quotes)
; Exit code 2 means that nothing was changed.

Target ${TARGET}
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!define NAME "Solo Desktop"
!define APP "solo-desktop-app.exe"
!define COMMAND "solo-desktop.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\SoloDesktop"
!define LINK_KEY "Software\Classes\solo-desktop"
!define NEW "$INSTDIR\.solo-new"
!define OLD "$INSTDIR\.solo-old"

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include running.nsh

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "${NAME} ${VERSION}"

VIProductVersion "${NUMERIC_VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey CompanyName "${PUBLISHER}"
VIAddVersionKey LegalCopyright "${PUBLISHER}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WELCOME_PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, and needs no \
    administrator.$\n$\nIf an earlier version is installed, it is replaced, and your todos and \
    scratchpads are kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\${APP}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed from this folder. Your todos, \
    scratchpads and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Move NAME FROM TO
    ${If} ${FileExists} "${FROM}\${NAME}"
        Rename "${FROM}\${NAME}" "${TO}\${NAME}"
    ${EndIf}
!macroend

; Sets the error flag if any part stays behind.
!macro MoveBundle FROM TO
    CreateDirectory "${TO}"
    ClearErrors
    !insertmacro Move "${APP}" "${FROM}" "${TO}"
    !insertmacro Move "${COMMAND}" "${FROM}" "${TO}"
    !insertmacro Move "_internal" "${FROM}" "${TO}"
!macroend

!macro GiveUp MESSAGE
    SetErrorLevel 2
    Abort "${MESSAGE} Nothing was changed."
!macroend

; Move all of the installed bundle aside, or none of it. Sets the error flag if it is still in place.
!macro RetireFunction PREFIX
    Function ${PREFIX}Retire
        RMDir /r "${OLD}"
        ; A prompt hook may start at any moment, and a virus scanner may hold a file for a while.
        ${For} $R9 1 10
            !insertmacro MoveBundle "$INSTDIR" "${OLD}"
            ${IfNot} ${Errors}
                Return
            ${EndIf}
            !insertmacro MoveBundle "${OLD}" "$INSTDIR"
            Sleep 500
        ${Next}
        RMDir "${OLD}"
        SetErrors
    FunctionEnd
!macroend
!insertmacro RetireFunction ""
!insertmacro RetireFunction "un."

!macro ChangePath OPTION
    ExecWait '"$INSTDIR\${APP}" ${OPTION}'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

Function Register
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\${APP}"

    WriteRegStr HKCU "${LINK_KEY}" "" "URL:${NAME}"
    WriteRegStr HKCU "${LINK_KEY}" "URL Protocol" ""
    WriteRegStr HKCU "${LINK_KEY}\DefaultIcon" "" "$INSTDIR\${APP},0"
    ; After "--", nothing in a link can pass for an option.
    WriteRegStr HKCU "${LINK_KEY}\shell\open\command" "" '"$INSTDIR\${APP}" open -- "%1"'

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\${APP}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "${PUBLISHER}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0

    !insertmacro ChangePath --add-to-path
FunctionEnd

Section Install
    ; Unpack beside the old version first: a full disk then breaks nothing, and the swap is brief.
    RMDir /r "${NEW}"
    SetOutPath "${NEW}"
    File /r "${BUNDLE}\*"
    SetOutPath "$INSTDIR"

    Call StopRunning
    ${IfNot} ${Errors}
        Call Retire
    ${EndIf}
    ${If} ${Errors}
        RMDir /r "${NEW}"
        !insertmacro GiveUp "${NAME} is in use."
    ${EndIf}

    !insertmacro MoveBundle "${NEW}" "$INSTDIR"
    ${If} ${Errors}
        !insertmacro MoveBundle "$INSTDIR" "${NEW}"
        !insertmacro MoveBundle "${OLD}" "$INSTDIR"
        RMDir /r "${NEW}"
        !insertmacro GiveUp "Another program holds the new files."
    ${EndIf}
    RMDir /r "${NEW}"
    RMDir /r "${OLD}"
    Call Register
SectionEnd

; Removes only what the installer put there. The user's data lives elsewhere and is never touched.
Section Uninstall
    Call un.StopRunning
    ${If} ${Errors}
        !insertmacro GiveUp "${NAME} is in use."
    ${EndIf}
    !insertmacro ChangePath --remove-from-path
    Call un.Retire
    ${If} ${Errors}
        !insertmacro ChangePath --add-to-path
        !insertmacro GiveUp "${NAME} is in use."
    ${EndIf}
    RMDir /r "${OLD}"
    RMDir /r "${NEW}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    DeleteRegKey HKCU "${LINK_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
