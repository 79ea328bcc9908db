<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.unbunch</groupId>
    <artifactId>unbunch-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>unbunch-replay-driver</artifactId>
  <description>A NetDriver for Unreal Engine's protocol</description>

  <dependencies>
    <dependency>
      <groupId>dev.unbunch</groupId>
      <artifactId>unbunch-decoder</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.unbunch.driver</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <sourceFileIncludes>
            <include>**/driver/NetDriver.java</include>
            <include>**/driver/ClientDriver.java</include>
            <include>**/driver/ServerDriver.java</include>
            <include>**/driver/DriverSettings.java</include>
            <include>**/driver/ClientLogin.java</include>
            <include>**/driver/GameMode.java</include>
            <include>**/driver/NetConnection.java</include>
            <include>**/driver/ConnectionListener.java</include>
            <include>**/driver/Outlet.java</include>
            <include>**/driver/UdpSocket.java</include>
          </sourceFileIncludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
