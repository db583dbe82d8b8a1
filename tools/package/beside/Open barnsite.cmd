@echo off
if not exist "%~dp0python\pythonw.exe" (
    echo Unpack the zip file first: right-click it and choose "Extract All". Then open this file in the new folder.
    pause
    exit /b 2
)
start "" "%~dp0python\pythonw.exe" -m barnsite.desktop %*
