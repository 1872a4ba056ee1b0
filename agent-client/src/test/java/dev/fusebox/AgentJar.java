package dev.fusebox;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Loads a jar of the agent apart from the compiled classes, which the tests have on their own class path. */
final class AgentJar extends URLClassLoader {
    private final Path file;

    AgentJar(Path file) throws IOException {
        super(new URL[] {file.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        this.file = file;
    }

    List<String> classNames() throws IOException {
        try (JarFile jar = new JarFile(file.toFile())) {
            return jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> name.replace(".class", "").replace('/', '.'))
                    .toList();
        }
    }

    /** The annotations, and the libraries that a service may have, come from the tests. */
    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return name.startsWith("dev.fusebox.")
                ? super.findClass(name)
                : AgentJar.class.getClassLoader().loadClass(name);
    }
}
