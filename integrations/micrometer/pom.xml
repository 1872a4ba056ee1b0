<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fusebox</groupId>
    <artifactId>fusebox-integrations</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>fusebox-micrometer</artifactId>
  <name>Fusebox for Micrometer</name>
  <description>The agent's statistics as Micrometer meters.</description>

  <properties>
    <module.name>dev.fusebox.micrometer</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.fusebox</groupId>
      <artifactId>fusebox-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>${micrometer.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.fusebox</groupId>
      <artifactId>fusebox-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
