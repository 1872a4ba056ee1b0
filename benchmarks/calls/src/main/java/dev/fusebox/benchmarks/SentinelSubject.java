package dev.fusebox.benchmarks;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRule;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import java.util.List;

/** A breaker and a limit on threads. Sentinel has no retry, and no count window. */
final class SentinelSubject implements Subject {
    private final String name;
    private final Work work;

    SentinelSubject(Scenario scenario, Work work) {
        this.name = scenario.endpoint();
        this.work = work;
        FlowRuleManager.loadRules(List.of(
                new FlowRule(name).setGrade(RuleConstant.FLOW_GRADE_THREAD).setCount(Scenario.CONCURRENCY)));
        DegradeRuleManager.loadRules(List.of(new DegradeRule(name)
                .setGrade(RuleConstant.DEGRADE_GRADE_EXCEPTION_RATIO)
                .setCount(0.5)
                .setTimeWindow(Scenario.WINDOW_SECONDS)));
    }

    @Override
    public Object call() throws BlockException {
        try (Entry entry = SphU.entry(name)) {
            return work.get();
        }
    }
}
