<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fusebox</groupId>
    <artifactId>fusebox-integrations</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>fusebox-opentelemetry</artifactId>
  <name>Fusebox for OpenTelemetry</name>
  <description>Rejections, retries, hedges, timeouts, fallbacks and drills as events on the caller's span.</description>

  <properties>
    <module.name>dev.fusebox.opentelemetry</module.name>
    <!-- That of Spring Boot 3.5, the oldest that a supported framework brings. -->
    <opentelemetry.version>1.49.0</opentelemetry.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.fusebox</groupId>
      <artifactId>fusebox-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-api</artifactId>
      <version>${opentelemetry.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-sdk-testing</artifactId>
      <version>${opentelemetry.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.fusebox</groupId>
      <artifactId>fusebox-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
