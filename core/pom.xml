<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fusebox</groupId>
    <artifactId>fusebox-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>fusebox-core</artifactId>
  <name>Fusebox core</name>
  <description>The policy format, its validation and resolution, and the engine. JDK only.</description>

  <properties>
    <jqwik.database>${project.build.directory}/jqwik-database</jqwik.database>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.resilience4j</groupId>
      <artifactId>resilience4j-circuitbreaker</artifactId>
      <version>2.4.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <jqwik.database>${jqwik.database}</jqwik.database>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>lincheck</excludedGroups>
            </configuration>
          </execution>
          <!--
            Lincheck gets a JVM of its own. It rewrites classes for every test, which wastes the optimizing compiler's
            work; it runs one thread at a time, and with a second processor the others spin; and it reads the fields of
            the JDK's comparators.
          -->
          <execution>
            <id>lincheck</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>lincheck</groups>
              <argLine>-XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=1 --add-opens java.base/java.util=ALL-UNNAMED</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Mutation testing, which scripts/mutation runs. -->
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <configuration>
              <targetClasses>
                <class>dev.fusebox.internal.breaker.*</class>
                <class>dev.fusebox.internal.bulkhead.*</class>
                <class>dev.fusebox.internal.retry.*</class>
                <class>dev.fusebox.internal.attempt.QueuedAttempt</class>
                <class>dev.fusebox.internal.call.CallRetries</class>
              </targetClasses>
              <targetTests>
                <class>dev.fusebox.*Test</class>
              </targetTests>
              <excludedTestClasses>
                <class>*LincheckTest</class>
                <class>*RealThreadsTest</class>
                <class>dev.fusebox.proof.fleet.*</class>
                <class>*ArchitectureTest</class>
              </excludedTestClasses>
              <jvmArgs>
                <!-- Relative, because PIT splits an argument at a space in the path. -->
                <arg>-Djqwik.database=target/jqwik-database</arg>
                <!-- Shrinking would turn a killed mutant into one that timed out. -->
                <arg>-Djqwik.shrinking.default=OFF</arg>
              </jvmArgs>
              <threads>2</threads>
              <timestampedReports>false</timestampedReports>
              <outputFormats>
                <format>CSV</format>
                <format>HTML</format>
              </outputFormats>
            </configuration>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
