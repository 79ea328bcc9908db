<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.unbunch</groupId>
    <artifactId>unbunch-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>unbunch-decoder</artifactId>
  <description>Unreal Engine's network protocol and capture files: bytes and time in, events out</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.unbunch.decoder</Automatic-Module-Name>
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
          <!-- Javadoc 17 fails if a package has both a listed class and an unlisted record with nested types. -->
          <sourceFileIncludes>
            <include>**/capture/CaptureReader.java</include>
            <include>**/replay/ReplayReader.java</include>
            <include>**/session/CaptureDecoder.java</include>
            <include>**/session/ReplayDecoder.java</include>
            <include>**/session/SessionDecoder.java</include>
            <include>**/session/SessionListener.java</include>
            <include>**/session/Decoding.java</include>
            <include>**/session/Connection.java</include>
            <include>**/session/Login.java</include>
            <include>**/session/Actor.java</include>
            <include>**/session/Counter.java</include>
            <include>**/session/Counts.java</include>
            <include>**/session/PacketEvent.java</include>
            <include>**/session/DecodedBlock.java</include>
            <include>**/session/DecodedField.java</include>
            <include>**/session/Damage.java</include>
            <include>**/session/Delivery.java</include>
            <include>**/net/Datagram.java</include>
            <include>**/net/Direction.java</include>
            <include>**/net/Endpoint.java</include>
            <include>**/bits/Bits.java</include>
            <include>**/bunch/Arrival.java</include>
            <include>**/bunch/Bunch.java</include>
            <include>**/control/ControlMessage.java</include>
            <include>**/control/MessageType.java</include>
            <include>**/actor/NetObject.java</include>
            <include>**/actor/Spawn.java</include>
            <include>**/actor/Vector.java</include>
            <include>**/actor/Rotator.java</include>
            <include>**/actor/ContentBlock.java</include>
            <include>**/infer/ProfileChoice.java</include>
            <include>**/profile/Profile.java</include>
            <include>**/profile/ProfileJson.java</include>
            <include>**/replay/Chunk.java</include>
            <include>**/control/Parameter.java</include>
            <include>**/cipher/KeyFile.java</include>
            <include>**/cipher/Keys.java</include>
            <include>**/cipher/Key.java</include>
          </sourceFileIncludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
