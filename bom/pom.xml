<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- With no parent, whose versions of other libraries would be forced on whoever imports this. -->
  <groupId>dev.fusebox</groupId>
  <artifactId>fusebox-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>Fusebox BOM</name>
  <description>The versions of Fusebox's libraries that belong together.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The Fusebox authors</name>
    </developer>
  </developers>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-agent</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-testing</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-resilience4j</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-opentelemetry</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-okhttp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-feign</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-grpc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-quarkus</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.fusebox</groupId>
        <artifactId>fusebox-quarkus-deployment</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- So that spotless:apply at the root can pass through this module. -->
  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
