@"%~dp0python\python.exe" -m barnsite %*
