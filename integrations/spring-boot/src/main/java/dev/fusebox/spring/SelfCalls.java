package dev.fusebox.spring;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/**
 * Finds where a bean calls its own guarded methods, which no proxy can intercept. It does not follow the receiver of a call,
 * so it only warns, and it trusts a bean that holds a reference to its own type.
 */
final class SelfCalls extends ClassVisitor {
    private static final Log LOG = LogFactory.getLog(SelfCalls.class);

    private final Set<String> called = new TreeSet<>();
    private final String owner;
    private final Set<String> signatures;

    private SelfCalls(Class<?> type, Collection<Method> guarded) {
        super(SpringAsmInfo.ASM_VERSION);
        owner = Type.getInternalName(type);
        signatures = guarded.stream()
                .map(method -> method.getName() + Type.getMethodDescriptor(method))
                .collect(Collectors.toSet());
    }

    static void warnOf(Class<?> type, Collection<Method> guarded) {
        if (refersToItself(type)) {
            return;
        }
        SelfCalls calls = new SelfCalls(type, guarded);
        try (InputStream bytes = type.getResourceAsStream(ClassUtils.getClassFileName(type))) {
            new ClassReader(bytes).accept(calls, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        } catch (IOException | IllegalArgumentException e) {
            LOG.debug("Cannot read " + type.getName() + " to look for calls of its own guarded methods", e);
        }
        calls.called.forEach(method -> LOG.warn(type.getName() + " calls its own @Guarded method " + method
                + ". That call does not pass Spring's proxy, so it is not guarded. Move the method to another bean"));
    }

    private static boolean refersToItself(Class<?> type) {
        return Arrays.stream(type.getDeclaredFields())
                .map(ResolvableType::forField)
                .anyMatch(field -> field.toClass() == type || field.getGeneric().toClass() == type);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        if ((access & (Opcodes.ACC_BRIDGE | Opcodes.ACC_STATIC)) != 0) {
            return null;
        }
        return new MethodVisitor(api) {
            @Override
            public void visitMethodInsn(int opcode, String target, String method, String type, boolean onInterface) {
                note(target, method, type);
            }

            @Override
            public void visitInvokeDynamicInsn(String method, String type, Handle bootstrap, Object... arguments) {
                for (Object argument : arguments) {
                    if (argument instanceof Handle reference) {
                        note(reference.getOwner(), reference.getName(), reference.getDesc());
                    }
                }
            }
        };
    }

    private void note(String target, String method, String descriptor) {
        if (target.equals(owner) && signatures.contains(method + descriptor)) {
            called.add(method);
        }
    }
}
