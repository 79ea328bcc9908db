@echo off
rem Runs unbunch. JAVA_HOME picks the Java; UNBUNCH_OPTS adds JVM options, such as -Xmx4g.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME where java >nul 2>nul || goto missing
if defined JAVA_HOME if not exist "%JAVA%" goto missing
"%JAVA%" -XX:-UsePerfData %JAVA_OPTS% %UNBUNCH_OPTS% -jar "%~dp0..\unbunch.jar" %*
exit /b %ERRORLEVEL%

:missing
echo unbunch: Java 17 or later is needed; install it or set JAVA_HOME 1>&2
exit /b 3
