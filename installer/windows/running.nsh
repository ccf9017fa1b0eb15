; Finding and ending this installation's processes. They are matched by full path, so that a copy
; of Solo Desktop elsewhere is left alone.

!define MOST_PROCESSES 16384
!define QUERY_TERMINATE_AND_WAIT 0x101001

; Count in $R0 the processes running $INSTDIR\$R1, and end them if $R2 is "end".
!macro FindFunction PREFIX
    Function ${PREFIX}Find
        StrCpy $R0 0
        System::Call 'kernel32::GetLongPathNameW(w "$INSTDIR\$R1", w .r7, i ${NSIS_MAX_STRLEN})'
        IntOp $1 ${MOST_PROCESSES} * 4
        System::Alloc $1
        Pop $0
        System::Call 'kernel32::K32EnumProcesses(p r0, i r1, *i .r1)'
        ${DoWhile} $1 > 0
            IntOp $1 $1 - 4
            IntPtrOp $2 $0 + $1
            System::Call '*$2(i .r3)'
            System::Call 'kernel32::OpenProcess(i ${QUERY_TERMINATE_AND_WAIT}, i 0, i r3) p .r4'
            ${If} $4 P<> 0
                System::Call 'kernel32::QueryFullProcessImageNameW(p r4, i 0, w .r5, \
                    *i ${NSIS_MAX_STRLEN}) i .r6'
                ${If} $6 <> 0
                ${AndIf} $5 == $7
                    IntOp $R0 $R0 + 1
                    ${If} $R2 == "end"
                        System::Call 'kernel32::TerminateProcess(p r4, i 1)'
                        System::Call 'kernel32::WaitForSingleObject(p r4, i 5000)'
                    ${EndIf}
                ${EndIf}
                System::Call 'kernel32::CloseHandle(p r4)'
            ${EndIf}
        ${Loop}
        System::Free $0
    FunctionEnd
!macroend

!macro Find PREFIX EXECUTABLE ACTION
    StrCpy $R1 "${EXECUTABLE}"
    StrCpy $R2 "${ACTION}"
    Call ${PREFIX}Find
!macroend

; Sets the error flag if something is left running.
!macro StopRunningFunction PREFIX
    !insertmacro FindFunction "${PREFIX}"
    Function ${PREFIX}StopRunning
        ; The window is never ended for the user: it may hold text that is not saved yet.
        window:
        !insertmacro Find "${PREFIX}" "${APP}" count
        ${If} $R0 > 0
            MessageBox MB_RETRYCANCEL|MB_ICONINFORMATION \
                "${NAME} is open. Quit it, then choose Retry." /SD IDCANCEL IDRETRY window
            Goto refused
        ${EndIf}

        ; Ending a server loses nothing: each write is a transaction, and its leases end with it.
        !insertmacro Find "${PREFIX}" "${COMMAND}" count
        ${If} $R0 > 0
            ${GetParameters} $0
            ClearErrors
            ${GetOptions} $0 "/DISCONNECT" $1
            ${If} ${Errors}
                MessageBox MB_OKCANCEL|MB_ICONQUESTION "Agents are connected to ${NAME} \
                    ($R0 running). Disconnect them and go on?$\n$\nTheir work is saved. Restart \
                    each agent afterwards to connect it again." /SD IDCANCEL IDCANCEL refused
            ${EndIf}
            !insertmacro Find "${PREFIX}" "${COMMAND}" end
        ${EndIf}
        ClearErrors
        Return

        refused:
        SetErrors
    FunctionEnd
!macroend
!insertmacro StopRunningFunction ""
!insertmacro StopRunningFunction "un."
