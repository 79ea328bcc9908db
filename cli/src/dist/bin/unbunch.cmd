@echo off
rem Runs unbunch. JAVA_HOME picks the Java; UNBUNCH_OPTS adds JVM options, such as -Xmx4g.
setlocal EnableExtensions DisableDelayedExpansion

rem Java would lose the characters of an argument that its code page lacks. It reads variables whole.
set UNBUNCH_ARGUMENTS=%*

set "self=%~f0"
for %%H in ("%~dp0..") do set "install=%%~fH"
set "jar=%install%\unbunch.jar"
set "archives=%LOCALAPPDATA%\unbunch"
set "checkout="
if not exist "%install%\assembly.xml" goto placed
rem This file is among a checkout's sources, and the launcher in its root has handed over.
set "checkout=yes"
for %%H in ("%install%\..\..\..") do set "install=%%~fH"
set "self=%install%\unbunch.cmd"
set "jar=%install%\cli\target\unbunch.jar"
set "archives=%install%\cli\target"
:placed

set "java="
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
if not defined JAVA_HOME for %%J in (java.exe) do set "java=%%~$PATH:J"
if not exist "%java%" (
    >&2 echo unbunch: Java 17 or later is needed; install it or set JAVA_HOME
    exit /b 3
)
for %%J in ("%jar%") do set "lib=%%~dpJlib"

rem Native libraries are unpacked once, into the user's cache. Java cannot remove one that it has loaded, so with no
rem cache to write to they go into a folder that is removed below.
set "libraries=%LOCALAPPDATA%\unbunch\native"
set "borrowed="
if not defined LOCALAPPDATA goto borrow
if not exist "%libraries%" mkdir "%libraries%" 2>nul
set "probe=%libraries%\probe-%RANDOM%"
copy /y nul "%probe%" >nul 2>nul
if not exist "%probe%" goto borrow
del "%probe%" 2>nul
goto cached
:borrow
set "borrowed=%TEMP%\unbunch-native-%RANDOM%%RANDOM%"
if exist "%borrowed%" goto borrow
set "libraries=%borrowed%"
:cached
rem DuckDB finds its own only through java.library.path, in a folder that is named after its jar.
set "duckdb=%libraries%"
pushd "%lib%"
for %%D in (duckdb_jdbc-*.jar) do set "duckdb=%libraries%\%%~nxD"
popd

rem A class-data archive of what `summary` and SQL load shortens the start of every run. It fits one Java and one build.
for %%F in ("%java%") do set "key=%install:~-24%-%%~zF%%~tF"
for %%F in ("%jar%") do set "key=%key%-%%~zF%%~tF"
set "key=%key:\=%"
set "key=%key:/=%"
set "key=%key::=%"
set "archive=%archives%\classes-%key: =%.jsa"
if not defined borrowed if not exist "%archive%" call :archive
set "sharing=-Xshare:auto"
if exist "%archive%" for %%A in ("%archive%") do if not "%%~zA"=="0" set "sharing=-XX:SharedArchiveFile=%archive%"

rem With few cores, the time that the optimising compiler spends on deep inlining is more than it wins back.
set "compiler=-XX:+IgnoreUnrecognizedVMOptions -XX:FreqInlineSize=50 -XX:InlineSmallCode=500 -XX:MaxInlineLevel=6"

rem Most of what outlives one collection is a connection's state, which lives on. So it is copied once, by all cores.
set "collector=-XX:+UseParallelGC -XX:MaxTenuringThreshold=0 -XX:NewRatio=5 -XX:-UseGCOverheadLimit -XX:InitialRAMPercentage=4"

rem A command that keeps a clock loses more to the optimising compiler's pauses than it gains from its code, and a short
rem one ends before that code is ready. Arguments are compared in brackets, since they may bring their own quotes.
for %%C in (rerun serve demo) do if [%1]==[%%C] goto quick
for %%C in (capture shell) do if [%1]==[%%C] goto tuned
rem It is short if it names files of 16 MiB or less in all, and no folder or pipe. Each file counts 64 KiB more.
set "bytes=0"
:next
shift
if [%1]==[] goto weighed
if [%1]==[-] goto tuned
if not exist %1 goto next
for %%F in ("%~1") do call :weigh "%%~aF" "%%~zF"
if %bytes% leq 16777216 goto next
goto tuned
:weighed
if %bytes%==0 goto tuned
:quick
set "compiler=-XX:TieredStopAtLevel=1"
set "collector=-XX:+UseSerialGC"
:tuned

rem Java refuses two collectors, so one that the user names replaces ours.
set "options=x %UNBUNCH_OPTS% %JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% x"
set "options=%options:"=%"
if not "%options:GC =%"=="%options%" set "collector="

rem The demo prints commands to try, so it needs a name by which this one can be called.
set "name=%self%"
if /i "%self%"=="%CD%\bin\unbunch.cmd" set "name=bin\unbunch"
if /i "%self%"=="%CD%\unbunch.cmd" set "name=.\unbunch"
for %%C in (unbunch.cmd) do if /i "%%~$PATH:C"=="%self%" set "name=unbunch"

rem Npcap keeps its libraries in a folder that Windows does not search.
set "npcap=%SystemRoot%\System32\Npcap"
if exist "%npcap%" set "PATH=%npcap%;%PATH%"

"%java%" %collector% %compiler% -XX:-UsePerfData "%sharing%" -Xlog:disable "-Dunbunch.libraries=%libraries%" "-Djava.library.path=%duckdb%" "-Djna.library.path=%npcap%" "-Dunbunch.command=%name%" %JAVA_OPTS% %UNBUNCH_OPTS% -jar "%jar%"
set "status=%ERRORLEVEL%"
if defined borrowed if exist "%borrowed%" rmdir /s /q "%borrowed%"
exit /b %status%

rem Adds a file to the bytes, given its attributes and size. cmd counts in 32 bits, so a large size is not added.
:weigh
if "%~2"=="" exit /b 0
set "attributes=%~1"
if "%attributes:~0,1%"=="d" set "bytes=99999999"
if %~2 gtr 16777216 set "bytes=99999999"
if %bytes% leq 16777216 set /a "bytes=bytes+65536+%~2" >nul
exit /b 0

:archive
if defined checkout del /f /q "%archives%\classes-*" >nul 2>nul
forfiles /p "%archives%" /m classes-* /d -30 /c "cmd /c del /f @path" >nul 2>nul
set "draft=%archive%.%RANDOM%"
set "samples=%install%\fixtures"
rem Two steps, since an archive made at exit leaves out Picocli, whose class files are too old for it.
"%java%" "-XX:DumpLoadedClassList=%draft%.list" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData "-Dunbunch.libraries=%libraries%" "-Djava.library.path=%duckdb%" -jar "%jar%" shell "%samples%\recording-v1.replay" "%samples%\ue5.5.pcap" --keys "%samples%\keys-v1.txt" -c "summary; SELECT count(1) FROM packets" <nul >nul 2>nul
"%java%" -Xshare:dump "-XX:SharedClassListFile=%draft%.list" "-XX:SharedArchiveFile=%draft%" -XX:+UseSerialGC -XX:-UsePerfData -cp "%jar%" <nul >nul 2>nul
if not errorlevel 1 move /y "%draft%" "%archive%" >nul 2>nul
del /f /q "%draft%*" >nul 2>nul
rem An empty archive records the failure, so that it is not tried on every run.
if not exist "%archive%" copy /y nul "%archive%" >nul 2>nul
exit /b 0
