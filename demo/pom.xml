<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fusebox</groupId>
    <artifactId>fusebox-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>fusebox-demo</artifactId>
  <name>Fusebox demo</name>
  <description>A small shop with a dependency that keeps turning slow.</description>

  <dependencies>
    <dependency>
      <groupId>dev.fusebox</groupId>
      <artifactId>fusebox-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.fusebox</groupId>
      <artifactId>fusebox-micrometer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <version>${micrometer.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- One jar with every library but the agent, which the archive holds anyway. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/fusebox-demo.jar</outputFile>
              <artifactSet>
                <excludes>
                  <exclude>dev.fusebox:fusebox-agent</exclude>
                  <!-- Protocol Buffers. Only the text format is served. -->
                  <exclude>io.prometheus:prometheus-metrics-exposition-formats</exclude>
                </excludes>
              </artifactSet>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
