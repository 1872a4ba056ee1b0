package dev.fusebox.experiments.adaptive;

/**
 * How the dependency and its callers behave from one moment of a scene on.
 *
 * @param workers how many calls it serves at once. Others wait in one queue, and with none every call hangs
 * @param latency the mean time that a worker needs for a call, in seconds
 * @param offered the calls a second of all the callers together
 */
record Stage(double from, int workers, double latency, double offered) {
    double capacity() {
        return workers / latency;
    }
}
