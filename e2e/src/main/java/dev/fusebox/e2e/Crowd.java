package dev.fusebox.e2e;

import dev.fusebox.Fusebox;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Many agents in one JVM, each with its own link and cache. Each line of standard input is an instance, a command and its
 * arguments, separated by tabs, and is answered with one line.
 */
public final class Crowd {
    private final Map<String, Member> members = new HashMap<>();

    private Crowd() {}

    public static void main(String[] args) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Crowd crowd = new Crowd();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            System.out.println(crowd.obey(line.split("\t", -1)));
        }
        crowd.members.values().parallelStream().forEach(Member::close);
    }

    private Object obey(String[] words) {
        String instance = words[0];
        if (words[1].equals("start")) {
            Fusebox agent = Fusebox.builder(words[2])
                    .instance(instance)
                    .controlPlane(words[3].split(",", -1))
                    .token(words[4])
                    .cacheDirectory(Path.of(words[5]))
                    .build();
            members.put(instance, new Member(agent));
            return "started";
        }
        return Objects.requireNonNull(members.get(instance), instance)
                .obey(words[1], words[2], Integer.parseInt(words[3]));
    }
}
