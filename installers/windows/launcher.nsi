; "Dice Companion.exe": starts the bundled Python with no console window. It installs nothing.

Target amd64-unicode
Name "Dice Companion"
Caption "Dice Companion"
Icon "${ICON}"
OutFile "${OUT}"
RequestExecutionLevel user
SilentInstall silent
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!define EXPLAINED 3 ; as in companion/cli/failure.py

Section
  ${IfNot} ${FileExists} "$EXEDIR\program\pythonw.exe"
    MessageBox MB_ICONINFORMATION "Please unzip Dice Companion first: right-click the zip file and choose Extract All. \
      Then double-click Dice Companion in the new folder, and keep it beside the folder named program."
    Abort
  ${EndIf}

  ${GetParameters} $0
  StrCpy $1 "none"
  ExecWait '"$EXEDIR\program\pythonw.exe" -m companion $0' $1
  ${If} $1 != 0
  ${AndIf} $1 != ${EXPLAINED}
    MessageBox MB_ICONEXCLAMATION "Dice Companion stopped unexpectedly (code $1). Your saved games are kept.$\n$\n\
      Please start it again. If it will not start, unzip it afresh, or ask whoever looks after this computer \
      to allow its folder."
  ${EndIf}
  SetErrorLevel $1
SectionEnd
