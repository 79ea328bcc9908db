@echo off
rem Runs unbunch from a checkout, and builds it first if the sources are newer than the last build.
rem JAVA_HOME picks the Java; UNBUNCH_OPTS adds JVM options, such as -Xmx256m.
setlocal EnableExtensions DisableDelayedExpansion

for %%H in ("%~dp0.") do set "install=%%~fH"
set "target=%install%\cli\target"
set "jar=%target%\unbunch.jar"
set "lock=%target%\launcher.lock"

call :check
if not errorlevel 1 goto run

set "maven="
for %%M in (mvn.cmd mvn.exe) do if not "%%~$PATH:M"=="" set "maven=%%~$PATH:M"
if not defined maven (
    >&2 echo unbunch: Maven 3.8 or later is needed to build; install it and put its bin folder on the PATH
    exit /b 3
)
if not exist "%target%" mkdir "%target%" 2>nul

rem A build holds the lock file open, so the lock goes with the builder however it ends.
set "waited=0"
:wait
set "free="
call :free 2>nul >>"%lock%"
if defined free goto locked
set /a "waited+=1" >nul
if not exist "%lock%" set "waited=600"
if %waited% geq 600 (
    >&2 echo unbunch: the checkout needs a build and is not writable; run "mvn package" there as its owner
    exit /b 3
)
ping -n 2 127.0.0.1 >nul
goto wait
:locked
set "built="
call :build >"%lock%"
if not defined built (
    >&2 echo unbunch: the build failed; it needs a JDK 17 or later
    exit /b 3
)

:run
rem The package's launcher does the rest, and does not come back. "call" would read the arguments a second time.
endlocal & "%~dp0cli\src\dist\bin\unbunch.cmd" %*

rem It is not reached if the lock file cannot be opened.
:free
set "free=yes"
exit /b 0

rem The status is 0 if the build is up to date.
:check
if not exist "%jar%" exit /b 1
if not exist "%target%\lib" exit /b 1
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
pushd "%install%"
"%java%" -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp cli\target\classes dev.unbunch.cli.BuildCheck <nul >nul 2>nul
set "stale=%ERRORLEVEL%"
popd
rem Any other status means that there is no Java, which the package's launcher reports.
if "%stale%"=="1" exit /b 1
exit /b 0

:build
rem Another run may have built it while this one waited.
call :check
if not errorlevel 1 goto built
>&2 echo unbunch: building; the first time takes a minute or so
rem The stamp has the time of the build's start, so that an edit made meanwhile is noticed.
echo.>"%target%\launcher.started"
pushd "%install%"
call "%maven%" -B -q -Dquick -Dmaven.test.skip package <nul >&2
set "failed=%ERRORLEVEL%"
popd
if not "%failed%"=="0" exit /b 1
move /y "%target%\launcher.started" "%target%\launcher.stamp" >nul
del /f /q "%target%\classes-*" >nul 2>nul
:built
set "built=yes"
exit /b 0
