<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.unbunch</groupId>
    <artifactId>unbunch-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>unbunch-spark</artifactId>
  <description>A job that decodes captures on Apache Spark, and the check that Spark reads an export as DuckDB does</description>

  <properties>
    <checkout>${project.basedir}/../..</checkout>
    <maven.install.skip>true</maven.install.skip>
    <!-- Spark insists on its own Jackson, so the library gets that one here, and the command runs as a process. -->
    <jackson.version>2.21.2</jackson.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.unbunch</groupId>
      <artifactId>unbunch-analysis</artifactId>
      <version>${project.version}</version>
      <!-- Decoding needs nothing else that Spark lacks. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.unbunch</groupId>
      <artifactId>unbunch-decoder</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
